import * as authorization from "@pulumi/azure-native/authorization";
import * as consumption from "@pulumi/azure-native/consumption";
import type { input } from "@pulumi/azure-native/types";
import * as pulumi from "@pulumi/pulumi";
import { AZURE_NAMES } from "../catalog/names";
import { scopeErrors } from "../common/azure-scope";
import { checkArgs } from "../common/check-args";
import { childOptions } from "../common/options";
import { checksum } from "../util/checksum";
import { sortedUnique } from "../util/collections";
import { idErrors } from "../validation/azure-ids";
import { countErrors, errorIf, rangeErrors, type ValidationError } from "../validation/errors";
import { validation, type Validation } from "../validation/validation";

/** A monthly Azure budget, and whom it alerts. Exceeding a budget does not stop any resource. */
export interface BudgetSettings {
  /** The budget for one month, as a whole number in the subscription's billing currency, such as `20000`. */
  monthly: number;
  /**
   * The percentages of the budget at which the month's actual cost raises an alert. You can list up to four. A forecast
   * above the budget also raises an alert. Default: `[80, 100]`.
   */
  alertAtPercent?: number[];
  /**
   * The email addresses that get the budget's alerts. They are required unless an action group gets the alerts.
   * Default: none.
   */
  emails?: string[];
}

/** The arguments of `Budget`. */
export interface BudgetArgs extends BudgetSettings {
  /** The base of the budget's name, such as `lab` in `budget-lab-1a2b3c4d`. Changing it replaces the budget. */
  name: string;
  /**
   * The names of the resource groups whose cost counts toward the budget. Changing the first name replaces the budget.
   */
  resourceGroupNames: pulumi.Input<string>[];
  /**
   * The resource id of an action group that gets the budget's alerts. It is required unless `emails` is set. Default:
   * none.
   */
  actionGroupId?: pulumi.Input<string>;
}

const DEFAULT_PERCENTAGES = [80, 100];
/** Azure allows five notifications, and one is for the forecast. */
const MAX_PERCENTAGES = 4;
const MAX_EMAILS = 50;

/** An Azure budget for the sum of several resource groups, with alerts on actual and forecast cost. */
export class Budget extends pulumi.ComponentResource {
  constructor(name: string, args: BudgetArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("Budget", name, args, validateBudget);
    super("azure-slurm:index:Budget", name, {}, opts);
    const { subscriptionId } = authorization.getClientConfigOutput({ parent: this });
    const groups = pulumi.all(args.resourceGroupNames);
    new consumption.Budget(
      name,
      {
        // A budget at a resource group's scope would miss the VMs, which AKS keeps in a group of its own.
        scope: pulumi.interpolate`/subscriptions/${subscriptionId}`,
        filter: { dimensions: { name: "ResourceGroupName", operator: "In", values: groups.apply(sortedUnique) } },
        budgetName: groups.apply(([first = ""]) => budgetName(args.name, first)),
        category: "Cost",
        amount: args.monthly,
        timeGrain: "Monthly",
        timePeriod: { startDate: startDate() },
        notifications: notifications(args),
      },
      // Azure refuses to change the start.
      pulumi.mergeOptions(childOptions(this, opts), { ignoreChanges: ["timePeriod"] }),
    );
    this.registerOutputs();
  }
}

/** The name is unique in the subscription, where two stacks may have the same `name`. */
function budgetName(name: string, resourceGroupName: string): string {
  const suffix = checksum(resourceGroupName.toLowerCase()).slice(0, 8);
  return `budget-${name}-${suffix}`;
}

/**
 * Azure refuses a new budget that starts before this month, so no fixed date would do. A preview leaves it unknown,
 * which keeps a plan the same from month to month.
 */
function startDate(): pulumi.Input<string> {
  if (pulumi.runtime.isDryRun()) return pulumi.output(pulumi.unknown).apply(String);
  return `${new Date().toISOString().slice(0, "YYYY-MM".length)}-01T00:00:00Z`;
}

function notifications(args: BudgetArgs): Record<string, input.consumption.NotificationArgs> {
  const { alertAtPercent = DEFAULT_PERCENTAGES, emails = [], actionGroupId } = args;
  const alert = (thresholdType: string, threshold: number): [string, input.consumption.NotificationArgs] => [
    `${thresholdType}_${threshold}`,
    {
      enabled: true,
      operator: "GreaterThanOrEqualTo",
      threshold,
      thresholdType,
      contactEmails: sortedUnique(emails),
      contactGroups: actionGroupId === undefined ? [] : [actionGroupId],
    },
  ];
  return Object.fromEntries([...alertAtPercent.map((percent) => alert("Actual", percent)), alert("Forecasted", 100)]);
}

export function validateBudget(args: BudgetArgs): Validation {
  const { name, monthly, alertAtPercent = [], emails = [], actionGroupId, resourceGroupNames } = args;
  const nobody = "Nobody would get this budget's alerts. Give an email address, or an action group.";
  return validation([
    ...scopeErrors({ name }),
    ...errorIf(
      !Number.isSafeInteger(monthly) || monthly < 1,
      ["monthly"],
      monthly,
      "Expected a whole number from 1 up.",
    ),
    ...countErrors(["alertAtPercent"], alertAtPercent.length, MAX_PERCENTAGES, "Azure allows no more alerts"),
    ...alertAtPercent.flatMap((percent, index) =>
      rangeErrors(["alertAtPercent", index], percent, { min: 1, max: 1000 }, "percent"),
    ),
    ...countErrors(["emails"], emails.length, MAX_EMAILS, "Azure allows no more addresses"),
    ...emails.flatMap(emailErrors),
    ...errorIf(emails.length === 0 && actionGroupId === undefined, ["emails"], undefined, nobody),
    ...idErrors(["actionGroupId"], actionGroupId, "an action group"),
    ...errorIf(resourceGroupNames.length === 0, ["resourceGroupNames"], [], "Name at least one resource group."),
    ...resourceGroupNames.flatMap(groupErrors),
  ]);
}

function emailErrors(email: string, index: number): ValidationError[] {
  const isEmail = /^[^\s@,;<>:]+@[^\s@,;<>.]+(\.[^\s@,;<>.]+)+$/.test(email);
  return errorIf(!isEmail, ["emails", index], email, "Expected one email address, such as hpc@example.org.");
}

function groupErrors(group: pulumi.Input<string>, index: number): ValidationError[] {
  const { pattern, rule } = AZURE_NAMES.resourceGroup;
  return errorIf(
    typeof group === "string" && !pattern.test(group),
    ["resourceGroupNames", index],
    group,
    `Expected ${rule}.`,
  );
}
