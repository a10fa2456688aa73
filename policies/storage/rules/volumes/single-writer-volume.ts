import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { clustersOf, layoutOf, podTemplatesOf } from "../../../reading/clickhouse";
import { claimNameOf, sourceOf, subMountsOf } from "../../../reading/slurm";

/** The volume sources that pods on more than one node mount. */
function sharedSources(resource: Resource): Field[] {
  const { kind, props } = resource;
  if (kind === Kind.SlurmCluster) {
    const hasSeveralLogins = props.at("spec.slurmNodes.login.size").number() > 1;
    return hasSeveralLogins ? subMountsOf(resource).flatMap((mount) => sourceOf(resource, mount) ?? []) : [];
  }
  if (kind === Kind.ClickHouse) {
    const hasSeveralHosts = clustersOf(resource).some((cluster) => Object.values(layoutOf(cluster)).some((n) => n > 1));
    return hasSeveralHosts ? podTemplatesOf(resource).flatMap((template) => template.at("spec.volumes").items()) : [];
  }
  if (!(props.at("spec.replicas").number(1) > 1)) return [];
  return kind === Kind.MariaDb
    ? props.at("spec.volumes").items()
    : subMountsOf(resource).map((mount) => mount.at("volumeSource"));
}

export const singleWriterVolume: StackRule = {
  id: "single-writer-volume",
  level: "mandatory",
  severity: "high",
  reason: "A ReadWriteOnce volume attaches to one node at a time, so the pods that need it on other nodes never start.",
  fix: "Give each pod its own PersistentVolumeClaim from a volume claim template, or share a ReadWriteMany volume.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet, Kind.MariaDb, Kind.ClickHouse],
  *checkAmong(resource, inventory) {
    for (const source of sharedSources(resource)) {
      const modes = inventory.referredTo(resource, Kind.Claim, claimNameOf(source))?.props.at("spec.accessModes");
      if (modes?.items().every((mode) => mode.isNot("ReadWriteMany", "ReadOnlyMany")))
        yield source.violation("Several pods mount this claim, but its access modes allow only one node.");
    }
  },
};
