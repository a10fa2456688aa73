import * as admission from "@pulumi/kubernetes/admissionregistration/v1";
import * as pulumi from "@pulumi/pulumi";
import { slurmBuild } from "../catalog/slurm-versions";
import { IMAGE_FIELDS } from "../catalog/soperator";
import { DEFAULT_SLURM_VERSION } from "../catalog/versions";
import { dependingOn, type Options } from "../common/options";
import type { SlurmClusterArgs, SlurmSettings } from "./args";

/** The name is the same in every stage of an upgrade, so that the backup is taken only once. */
export function upgradeBackupName({ version = DEFAULT_SLURM_VERSION }: SlurmSettings): string {
  return `before-${slurmBuild(version).slurm.replaceAll(".", "-")}`;
}

/** A CEL expression for the Slurm release in an image reference, as a number such as 2511. */
function release(image: string): string {
  return `int(${image}.find('slurm[0-9]+[.][0-9]+').replace('slurm', '').replace('.', ''))`;
}

const { slurmdbd, slurmctld, slurmd } = IMAGE_FIELDS;

const noDowngrade = (kind: string, image: string): { expression: string; message: string } => ({
  expression: `object.kind != '${kind}' || ${release(`object.${image}`)} >= ${release(`oldObject.${image}`)}`,
  message: "Slurm cannot read the state of a later release. Undo the change of slurm.version.",
});

const controllerFollowsSlurmdbd = `${release(`object.${slurmctld}`)} <= ${release(`oldObject.${slurmdbd}`)}`;

const VALIDATIONS = [
  noDowngrade("SlurmCluster", slurmdbd),
  noDowngrade("SlurmCluster", slurmctld),
  noDowngrade("NodeSet", slurmd),
  {
    expression: `object.kind != 'SlurmCluster' || ${controllerFollowsSlurmdbd}`,
    message: "slurmdbd must run a release before the controller does. Go through the stages of slurm.upgrade.",
  },
];

/** Makes the API server reject a downgrade or a skipped stage, even if nobody has run `azure-slurm plan`. */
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
    {
      metadata,
      spec: {
        // The expressions fail on an image whose tag contains no Slurm version, and such an image is admitted.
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
