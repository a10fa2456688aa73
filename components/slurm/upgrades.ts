import * as admission from "@pulumi/kubernetes/admissionregistration/v1";
import * as pulumi from "@pulumi/pulumi";
import { findSlurmBuild, isDowngrade, MAX_RELEASES_APART, releasesAhead, slurmBuild } from "../catalog/slurm-versions";
import { IMAGE_FIELDS } from "../catalog/soperator";
import { DEFAULT_SLURM_VERSION, SOPERATOR_BY_SLURM_VERSION } from "../catalog/versions";
import { dependingOn, type Options } from "../common/options";
import type { Path } from "../util/paths";
import { errorIf, invalid, type ValidationError } from "../validation/errors";
import { suggest } from "../validation/suggest";
import type { SlurmClusterArgs, SlurmSettings } from "./args";

export function slurmVersionErrors({
  version = DEFAULT_SLURM_VERSION,
  jailVersion,
  upgrade,
}: SlurmSettings): ValidationError[] {
  const [from, to] = [upgrade?.from, version].map((text) => findSlurmBuild(text ?? "")?.slurm);
  const path = ["upgrade", "from"];
  const tooFar = `Slurm upgrades by at most ${MAX_RELEASES_APART} releases at once. Go through a version between.`;
  return [
    ...buildErrors(["version"], version),
    ...buildErrors(["jailVersion"], jailVersion),
    ...buildErrors(path, upgrade?.from),
    ...errorIf(isDowngrade(from, to), path, upgrade?.from, "This is newer than version, and Slurm cannot go back."),
    ...errorIf(releasesAhead(to, from) > MAX_RELEASES_APART, path, upgrade?.from, tooFar),
  ];
}

function buildErrors(path: Path, version: string | undefined): ValidationError[] {
  if (version === undefined || findSlurmBuild(version)) return [];
  const hint = suggest(version, Object.keys(SOPERATOR_BY_SLURM_VERSION));
  const message = `This release knows no images of that version. ${hint} For others, give their tag, such as "4.1.7-slurm25.11.3".`;
  return [invalid(path, version, message)];
}

/** The same in every stage of one upgrade, so that the backup is taken once. */
export function upgradeBackupName({ version = DEFAULT_SLURM_VERSION }: SlurmSettings): string {
  return `before-${slurmBuild(version).slurm.replaceAll(".", "-")}`;
}

/** In Kubernetes' expression language: the release in an image, as a number such as 2511. */
function release(image: string): string {
  return `int(${image}.find('slurm[0-9]+[.][0-9]+').replace('slurm', '').replace('.', ''))`;
}

const { slurmdbd, slurmctld, slurmd } = IMAGE_FIELDS;

const neverBack = (kind: string, image: string): { expression: string; message: string } => ({
  expression: `object.kind != '${kind}' || ${release(`object.${image}`)} >= ${release(`oldObject.${image}`)}`,
  message: "Slurm cannot read the state of a later release. Undo the change of slurm.version.",
});

const VALIDATIONS = [
  neverBack("SlurmCluster", slurmdbd),
  neverBack("SlurmCluster", slurmctld),
  neverBack("NodeSet", slurmd),
  {
    expression: `object.kind != 'SlurmCluster' || ${release(`object.${slurmctld}`)} <= ${release(`oldObject.${slurmdbd}`)}`,
    message: "slurmdbd must run a release before the controller does. Go through the stages of slurm.upgrade.",
  },
];

/** Has the API server refuse a downgrade or a skipped stage, so that this does not rest on a plan having been run. */
export function guardUpgrades(name: string, { namespace }: SlurmClusterArgs, options: Options): void {
  const policyName = pulumi.interpolate`slurm-upgrades.${namespace}`;
  const metadata = { name: policyName };
  const resourceRules = [
    {
      apiGroups: ["slurm.nebius.ai"],
      apiVersions: ["*"],
      operations: ["UPDATE"],
      resources: ["slurmclusters", "nodesets"],
    },
  ];
  const namespaceSelector = { matchLabels: { "kubernetes.io/metadata.name": namespace } };
  const policy = new admission.ValidatingAdmissionPolicy(
    name,
    // An image whose tag holds no version is let through.
    {
      metadata,
      spec: {
        failurePolicy: "Ignore",
        matchConstraints: { namespaceSelector, resourceRules },
        validations: VALIDATIONS,
      },
    },
    options,
  );
  new admission.ValidatingAdmissionPolicyBinding(
    name,
    { metadata, spec: { policyName, validationActions: ["Deny"] } },
    dependingOn(options, policy),
  );
}
