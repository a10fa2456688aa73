import * as admission from "@pulumi/kubernetes/admissionregistration/v1";
import * as pulumi from "@pulumi/pulumi";
import { slurmBuild } from "../catalog/slurm-versions";
import { IMAGE_FIELDS } from "../catalog/soperator";
import { DEFAULT_SLURM_VERSION } from "../catalog/versions";
import { dependingOn, type Options } from "../common/options";
import type { SlurmClusterArgs, SlurmSettings } from "./args";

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
