import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

export const shareSnapshots: StackRule = {
  id: "share-snapshots",
  level: "advisory",
  severity: "high",
  reason:
    "Azure Backup does not cover NFS shares, and soft delete brings back only a whole share, so deleted files are gone.",
  fix: "Give a NetApp volume a snapshot policy, and take a Files share's snapshots with a scheduled job; in a stack file, set storage.snapshots.",
  kinds: [Kind.FileShare, Kind.NetAppVolume],
  *checkAmong(share, inventory) {
    if (share.kind === Kind.NetAppVolume) {
      const policy = share.props.at("dataProtection.snapshot.snapshotPolicyId");
      const isOff = inventory
        .all(Kind.SnapshotPolicy)
        .some((other) => inventory.dependsOn(share, other) && other.props.at("enabled").isOff);
      if (policy.isEmpty || isOff) yield policy.violation("No snapshot is taken of this volume.");
      return;
    }
    const name = share.props.at("shareName").text();
    if (name === undefined || !share.props.at("enabledProtocols").is("NFS")) return;
    const mayTakeThem = ({ props }: Resource): boolean => {
      const words = props.at("spec.jobTemplate.spec.template.spec.containers").leaves();
      return (
        words.some((word) => word.isUnknown || word.matches(/snapshot/i)) &&
        words.some((word) => word.isUnknown || word.text()?.includes(name))
      );
    };
    if (!inventory.all(Kind.CronJob).some(mayTakeThem))
      yield share.props.violation("No job in the stack takes snapshots of this share.");
  },
};
