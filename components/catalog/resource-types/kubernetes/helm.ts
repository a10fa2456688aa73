import { valueAt } from "../../../util/paths";
import { ALL_CHARTS, OPERATORS } from "../../operators";
import { GPU_DRIVER_VERSION } from "../../versions";
import { downgradesVersion, losesAnEntry } from "../conditions";
import {
  endsJobs,
  interrupts,
  losesData,
  on,
  refused,
  safe,
  unclassified,
  WAIVE_IF_UNUSED,
  WAIVE_OR_HAND_OVER,
  where,
} from "../consequences";
import { asText, changedKey } from "../inputs";
import type { Condition, Context, Rows } from "../row";
import { NEW_NODES_ONLY, RELOADS_DRIVER } from "./add-ons";

/** The name of a chart, whichever repository or mirror it comes from. */
const chartName = (chart: unknown): string => asText(chart).split("/").at(-1) ?? "";
const chartOf = ({ before }: Context): string => chartName(valueAt(before, "chart"));

const isOperatorChart = (chart: unknown): boolean => ALL_CHARTS.some(({ name }) => name === chartName(chart));
const isCrdChart = (chart: unknown): boolean => chartName(chart).endsWith("-crds");

/** Any other chart may hold anything, such as a database and its volume claims. */
function inOperator(when: Condition = () => true): Condition {
  return (old, next, context) => isOperatorChart(chartOf(context)) && when(old, next, context);
}

/** The operators that own the pods of workers, or the mounts in them. */
const WORKER_OPERATORS = [OPERATORS.soperator, OPERATORS.kruise, OPERATORS.fluid];
const managesWorkers: Condition = (_old, _next, context) =>
  WORKER_OPERATORS.some(({ chart }) => chart.name === chartOf(context));

/** An image's tag changes an operator's version just as its chart's version does. */
const retagsWorkerOperator: Condition = (old, next, context) =>
  ["tag", "imageTag"].includes(changedKey(context)) && managesWorkers(old, next, context);

/** The chart turns this on by default. */
const upgradesRunningNodes: Condition = (_old, _next, { after }) =>
  valueAt(after, "values.driver.upgradePolicy.autoUpgrade") !== false;

/** Without the value, the pinned chart installs the pinned driver. */
const changesGpuDriver: Condition = (old, next) => (old ?? GPU_DRIVER_VERSION) !== (next ?? GPU_DRIVER_VERSION);

/** Kruise's chart has its CRDs as templates unless it is told not to. The others do only if they are told to. */
const dropsCrds: Condition = (old, next, context) => {
  const isOnByDefault = chartOf(context) === OPERATORS.kruise.chart.name;
  const isKept = valueAt(context.before, "values.crds.keep") === true;
  return (old ?? isOnByDefault) === true && (next ?? isOnByDefault) !== true && !isKept;
};

/** Charts switch their parts with `enabled`, and scale them with `replicas`. */
const stopsAPart: Condition = (_, next, context) =>
  (changedKey(context) === "enabled" && next === false) || (changedKey(context).startsWith("replica") && next === 0);

const losesNamespaces: Condition = (old, next, context) =>
  context.path.includes("watch") && losesAnEntry(old, next, context);

const DELETES_CRDS = losesData(
  "The chart's CRDs are deleted, and with them every resource of their kinds.",
  WAIVE_IF_UNUSED,
);
const MAY_RESTART_WORKERS = endsJobs("The new operator may restart the pods of workers.", "all-node-sets");
const OTHER_SOURCE = safe("It is the same chart, from another source.");
const UNKNOWN_CHART = unclassified(
  "What the chart's objects hold, and what happens to them, is not known.",
  "Check them with `helm get manifest` and `helm template`, then waive this change.",
);

export const HELM_TYPES = {
  Release: {
    token: "kubernetes:helm.sh/v3:Release",
    replaceOnChanges: ["name", "namespace"],
    onDelete: UNKNOWN_CHART,
    deletionCases: [
      where("chart", isCrdChart, { ...DELETES_CRDS, fix: WAIVE_OR_HAND_OVER }),
      where(
        "chart",
        isOperatorChart,
        interrupts(
          "Everything that the chart installed is removed. Whatever depends on its operator or driver stops working.",
          WAIVE_OR_HAND_OVER,
        ),
      ),
    ],
    fields: [
      on(
        ["version"],
        refused("An older operator may be unable to read what a newer one stored."),
        inOperator(downgradesVersion),
      ),
      on(["version"], MAY_RESTART_WORKERS, managesWorkers),
      on(["values"], MAY_RESTART_WORKERS, retagsWorkerOperator),
      on(
        ["values.driver.version"],
        endsJobs(
          "All workers share the driver's libraries, so CUDA fails on the existing GPU nodes once one new node starts. Replace all of their nodes right after the deployment.",
          "gpu-node-sets",
        ),
        inOperator(changesGpuDriver),
      ),
      on(["values.crds.enabled", "values.crds.managed", "values.installCRDs"], DELETES_CRDS, inOperator(dropsCrds)),
      on(
        ["values"],
        interrupts("A part of the operator stops, and so may what depends on it.", WAIVE_IF_UNUSED),
        inOperator(stopsAPart),
      ),
      on(
        ["values.configs"],
        interrupts("The operator stops managing the databases in a removed namespace.", WAIVE_IF_UNUSED),
        inOperator(losesNamespaces),
      ),
      on(["values.driver"], endsJobs(RELOADS_DRIVER, "gpu-node-sets"), inOperator(upgradesRunningNodes)),
      on(["values.driver"], NEW_NODES_ONLY, inOperator()),
      on(
        ["values.runtime.mountRoot"],
        endsJobs(
          "Fluid leaves existing Datasets under the old mount root, where new pods cannot mount them. " +
            "This stack's caches are replaced; any other Datasets must be recreated too.",
          "all-node-sets",
        ),
        inOperator(),
      ),
      on(["values", "version"], safe("Helm upgrades the operator, whose own pods may restart."), inOperator()),
      on(
        ["chart"],
        OTHER_SOURCE,
        inOperator((old, next) => chartName(old) === chartName(next)),
      ),
      on(["repositoryOpts"], OTHER_SOURCE, inOperator()),
      on(
        ["timeout", "compat", "atomic", "skipAwait", "waitForJobs", "maxHistory", "description"],
        safe("This only changes how Helm runs."),
      ),
    ],
    otherFields: UNKNOWN_CHART,
  },
  Chart: { token: "kubernetes:helm.sh/v4:Chart", onDelete: UNKNOWN_CHART, otherFields: UNKNOWN_CHART },
} as const satisfies Rows;
