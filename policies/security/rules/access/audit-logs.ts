import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

const NAME_FIELDS: Record<string, string> = { [Kind.Vault]: "vaultName", [Kind.BastionHost]: "bastionHostName" };

export const auditLogs: StackRule = {
  id: "audit-logs",
  level: "advisory",
  severity: "medium",
  reason: "Without a diagnostic setting, nothing records who used the cluster, read a secret or came through Bastion.",
  fix: "Add a diagnostic setting that sends its audit log to a workspace.",
  covers: ["Azure.AKS.AuditLogs", "Azure.AKS.PlatformLogs", "Azure.KeyVault.Logs"],
  kinds: [Kind.ManagedCluster, Kind.Vault, Kind.BastionHost],
  *checkAmong(target, inventory) {
    const name = target.props.at(NAME_FIELDS[target.kind] ?? "resourceName");
    const watches = (setting: Resource): boolean =>
      inventory.dependsOn(setting, target) ||
      name.isUnknown ||
      (setting.props
        .at("resourceUri")
        .text()
        ?.endsWith(`/${name.text() ?? ""}`) ??
        true);
    if (!inventory.all(Kind.DiagnosticSetting).some(watches))
      yield target.props.violation("The stack sends its audit log nowhere.");
  },
};
