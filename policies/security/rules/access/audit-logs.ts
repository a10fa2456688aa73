import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

/** The input that holds the name in Azure, for each kind of resource that has an audit log. */
const NAME_FIELDS: Readonly<Record<string, string>> = {
  [Kind.ManagedCluster]: "resourceName",
  [Kind.Vault]: "vaultName",
  [Kind.BastionHost]: "bastionHostName",
};

export const auditLogs: StackRule = {
  id: "audit-logs",
  level: "advisory",
  severity: "medium",
  reason:
    "Without a diagnostic setting, Azure keeps no audit log of who called the Kubernetes API, read a Key Vault " +
    "secret or connected through Bastion.",
  fix:
    "Add a DiagnosticSetting whose resourceUri is this resource, " +
    "and which sends its audit log to a Log Analytics workspace.",
  covers: ["Azure.AKS.AuditLogs", "Azure.AKS.PlatformLogs", "Azure.KeyVault.Logs"],
  kinds: Object.keys(NAME_FIELDS),
  *checkAmong(target, inventory) {
    const name = target.props.at(NAME_FIELDS[target.kind] ?? "");
    const mayCollectLogs = (setting: Resource): boolean => {
      if (name.isUnknown || inventory.dependsOn(setting, target)) return true;
      const resourceUri = setting.props.at("resourceUri").text();
      return resourceUri === undefined || resourceUri.endsWith(`/${name.text() ?? ""}`);
    };
    if (!inventory.all(Kind.DiagnosticSetting).some(mayCollectLogs))
      yield target.props.violation("No diagnostic setting in the stack collects this resource's audit log.");
  },
};
