import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { attribute, isAzureFilesNfs } from "../../../reading/storage";

export const volumeOwnership: ResourceRule = {
  id: "volume-ownership",
  level: "mandatory",
  severity: "critical",
  reason:
    "By default the Azure Files driver makes a share's root writable by all, and gives every file in it to a pod's fsGroup.",
  fix: 'Set the attributes mountPermissions to "0" and fsGroupChangePolicy to None.',
  kinds: [Kind.Volume],
  remediable: true,
  *check(volume) {
    if (!isAzureFilesNfs(volume)) return;
    const [permissions, policy] = [attribute(volume, "mountPermissions"), attribute(volume, "fsGroupChangePolicy")];
    if (permissions.isEmpty || permissions.matches(/^0?[0-7]{2}[2367]$/)) {
      yield permissions.violation("Each mount makes the root writable by all.", "0");
    }
    if (policy.isNot("None")) yield policy.violation("A pod with an fsGroup changes the group of every file.", "None");
  },
};
