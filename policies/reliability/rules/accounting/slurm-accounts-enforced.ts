import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role, settingsIn } from "../../../reading/slurm";

export const slurmAccountsEnforced: ResourceRule = {
  id: "slurm-accounts-enforced",
  level: "advisory",
  severity: "medium",
  reason: "Soperator enforces no account, so limits do not apply, and a job that names none escapes its share.",
  fix: "Add AccountingStorageEnforce=associations,limits to customSlurmConfig.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const custom = cluster.props.at("spec.customSlurmConfig");
    const settings = settingsIn(custom.text());
    const weight =
      settings.get("priorityweightfairshare") ?? role(cluster, "accounting.slurmConfig.priorityWeightFairshare").text();
    if (Number(weight) > 0 && !custom.isUnknown && !settings.has("accountingstorageenforce"))
      yield custom.violation("Jobs are ordered by fair share, but need no account.");
  },
};
