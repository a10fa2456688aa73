import { MetricAlert } from "@pulumi/azure-native/monitor/metricAlert";
import { ScheduledQueryRule } from "@pulumi/azure-native/monitor/scheduledQueryRule";
import * as pulumi from "@pulumi/pulumi";
import { placeIn } from "../../common/azure-scope";
import { checkArgs } from "../../common/check-args";
import { childOptions, type Options } from "../../common/options";
import { sortedEntries } from "../../util/collections";
import type { AlertsArgs } from "./alert-args";
import { backupConditions } from "./backup-conditions";
import { validateAlerts } from "./checks";
import { clusterConditions, shareConditions, type LogCondition, type MetricCondition } from "./conditions";

/**
 * Azure Monitor alerts for a full or throttled share, a full database disk, a Slurm controller that is down, and a
 * failed or overdue backup.
 */
export class Alerts extends pulumi.ComponentResource {
  constructor(name: string, args: AlertsArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("Alerts", name, args, validateAlerts);
    super("azure-slurm:index:Alerts", name, {}, opts);
    const options = childOptions(this, opts);

    for (const [key, condition] of sortedEntries(shareConditions(args)))
      alertOnMetric(name, key, condition, args, options);
    const { cluster, backups } = args;
    const logConditions = { ...(cluster && clusterConditions(cluster)), ...(backups && backupConditions(backups)) };
    for (const [key, condition] of sortedEntries(logConditions)) alertOnLog(name, key, condition, args, options);
    this.registerOutputs();
  }
}

function alertOnMetric(
  name: string,
  key: string,
  condition: MetricCondition,
  args: AlertsArgs,
  options: Options,
): void {
  const { scope, criterion, ...settings } = condition;
  const { actionGroupId } = args;
  new MetricAlert(
    `${name}-${key}`,
    {
      ...placeIn(args),
      ...settings,
      location: "global",
      ruleName: `${args.name}-${key}`,
      enabled: true,
      autoMitigate: true,
      scopes: [scope],
      evaluationFrequency: "PT15M",
      criteria: {
        odataType: "Microsoft.Azure.Monitor.SingleResourceMultipleMetricCriteria",
        // A new share has not reported any metric yet.
        allOf: [{ ...criterion, name: "main", criterionType: "StaticThresholdCriterion", skipMetricValidation: true }],
      },
      actions: actionGroupId === undefined ? [] : [{ actionGroupId }],
    },
    options,
  );
}

function alertOnLog(name: string, key: string, condition: LogCondition, args: AlertsArgs, options: Options): void {
  const { scope, criterion, evaluationFrequency = "PT5M", autoMitigate = true, ...settings } = condition;
  new ScheduledQueryRule(
    `${name}-${key}`,
    {
      ...placeIn(args),
      ...settings,
      ruleName: `${args.name}-${key}`,
      kind: "LogAlert",
      enabled: true,
      autoMitigate,
      scopes: [scope],
      evaluationFrequency,
      // A new workspace has no tables yet.
      skipQueryValidation: true,
      criteria: { allOf: [{ ...criterion, timeAggregation: "Count" }] },
      actions: { actionGroups: args.actionGroupId === undefined ? [] : [args.actionGroupId] },
    },
    options,
  );
}
