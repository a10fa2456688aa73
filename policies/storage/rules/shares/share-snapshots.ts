import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

export const shareSnapshots: StackRule = {
  id: "share-snapshots",
  level: "advisory",
  severity: "high",
  reason:
    "Without snapshots, deleted files cannot be recovered: Azure Backup does not support NFS shares, and soft delete " +
    "restores only a whole share.",
  fix:
    "For a NetApp volume, set dataProtection.snapshot.snapshotPolicyId to an enabled policy. For an Azure Files " +
    "share, take snapshots with a CronJob. In a stack file, set storage.snapshots.",
  kinds: [Kind.FileShare, Kind.NetAppVolume],
  *checkAmong(share, inventory) {
    if (share.kind === Kind.NetAppVolume) {
      const policy = share.props.at("dataProtection.snapshot.snapshotPolicyId");
      const isDisabled = inventory
        .all(Kind.SnapshotPolicy)
        .some((other) => inventory.dependsOn(share, other) && other.props.at("enabled").isOff);
      if (policy.isEmpty || isDisabled) yield policy.violation("The volume has no enabled snapshot policy.");
      return;
    }
    const name = share.props.at("shareName").text();
    if (name === undefined || !share.props.at("enabledProtocols").is("NFS")) return;
    const mayTakeSnapshots = ({ props }: Resource): boolean => {
      const values = props.at("spec.jobTemplate.spec.template.spec.containers").leaves();
      return (
        values.some((value) => value.isUnknown || value.matches(/snapshot/i)) &&
        values.some((value) => value.isUnknown || value.text()?.includes(name))
      );
    };
    if (!inventory.all(Kind.CronJob).some(mayTakeSnapshots))
      yield share.props.violation("No CronJob in the stack takes snapshots of this share.");
  },
};
