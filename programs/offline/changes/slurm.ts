// Consequences that span several of a Slurm cluster's resources.
import { TOKENS } from "../../../components/catalog/resource-types";
import { interrupts, refused } from "../../../components/catalog/resource-types/consequences";
import { releasesAhead, slurmVersionIn } from "../../../components/catalog/slurm-versions";
import { IMAGE_FIELDS } from "../../../components/catalog/soperator";
import { valueAt } from "../values";
import type { Change, Comparable } from "./change";

type Resources = ReadonlyMap<string, Comparable>;

/** For each resource: the image of its daemon, and the daemon in the SlurmCluster that must be upgraded before it. */
const WORKER_STAGE = { image: IMAGE_FIELDS.slurmd, earlierImage: IMAGE_FIELDS.slurmctld, earlier: "the controller" };
const CONTROLLER_STAGE = { image: IMAGE_FIELDS.slurmctld, earlierImage: IMAGE_FIELDS.slurmdbd, earlier: "slurmdbd" };

export function slurmChanges(before: Resources, after: Resources): Change[] {
  const old = [...before.values()].filter(isSlurmResource);
  const next = [...after.values()].filter(isSlurmResource);
  const kept = [...after].filter(([identity, resource]) => before.has(identity) && isSlurmResource(resource));
  return [
    ...kept.flatMap(([, resource]) => gpuRestart(resource, hasGpus(old, resource), hasGpus(next, resource))),
    ...next.flatMap((resource) => skippedUpgradeStage(resource, old)),
  ];
}

function isSlurmResource({ type }: Comparable): boolean {
  return type === TOKENS.NodeSet || type === TOKENS.SlurmCluster;
}

function shareNamespace(one: Comparable, other: Comparable): boolean {
  return valueAt(one.inputs, "metadata.namespace") === valueAt(other.inputs, "metadata.namespace");
}

function hasGpus(resources: readonly Comparable[], member: Comparable): boolean {
  return resources.some((other) => shareNamespace(member, other) && valueAt(other.inputs, "spec.gpu.enabled") === true);
}

/** Soperator writes whether a cluster has any GPUs into every login pod and worker pod. */
function gpuRestart({ urn, type }: Comparable, had: boolean, has: boolean): Change[] {
  if (had === has) return [];
  const pods = type === TOKENS.NodeSet ? "the workers of this node set" : "the login nodes";
  const reason = has
    ? `Adding the cluster's first GPU node set restarts ${pods}, which then wait until a GPU worker has started.`
    : `Removing the cluster's last GPU node set restarts ${pods}.`;
  return [{ urn, action: "update", path: "(cluster has GPUs)", old: had, new: has, ...interrupts(reason) }];
}

/** Soperator restarts all daemons at once, so the daemon that one connects to must already run the new release. */
function skippedUpgradeStage(resource: Comparable, old: readonly Comparable[]): Change[] {
  const { image, earlierImage, earlier } = resource.type === TOKENS.NodeSet ? WORKER_STAGE : CONTROLLER_STAGE;
  const cluster = old.find((other) => other.type === TOKENS.SlurmCluster && shareNamespace(resource, other));
  const running = slurmVersionIn(valueAt(cluster?.inputs, earlierImage));
  const wanted = slurmVersionIn(valueAt(resource.inputs, image));
  if (!(releasesAhead(wanted, running) > 0)) return [];
  const consequence = refused(
    `A new Slurm release must be deployed to ${earlier} first.`,
    "Set slurm.upgrade, and deploy its stages one at a time.",
  );
  return [
    { urn: resource.urn, action: "update", path: "(order of the upgrade)", old: running, new: wanted, ...consequence },
  ];
}
