import { GPU_DRIVER_VERSION } from "../../versions";
import { downgradesVersion } from "../conditions";
import { interrupts, losesData, on, refused, where } from "../consequences";
import type { Condition, Rows } from "../row";
import { NEW_NODES_ONLY } from "./add-ons";
import { WAIVE_OR_HAND_OVER } from "./built-in";

const UNINSTALLS = interrupts(
  "Everything that the chart installed is removed. Whatever depends on its operator or driver stops working.",
  WAIVE_OR_HAND_OVER,
);

const isCrdChart = (chart: unknown): boolean => String(chart).endsWith("-crds");
/** Without the value, the pinned chart installs the pinned driver. */
const changesGpuDriver: Condition = (old, next) => (old ?? GPU_DRIVER_VERSION) !== (next ?? GPU_DRIVER_VERSION);

export const HELM_TYPES = {
  Release: {
    token: "kubernetes:helm.sh/v3:Release",
    replaceOnChanges: ["name", "namespace"],
    onDelete: UNINSTALLS,
    deletionCases: [
      where(
        "chart",
        isCrdChart,
        losesData("The chart's CRDs are deleted, and with them every resource of their kinds.", WAIVE_OR_HAND_OVER),
      ),
    ],
    fields: [
      on(["version"], refused("An older operator may be unable to read what a newer one stored."), downgradesVersion),
      on(
        ["values.driver.version"],
        interrupts(
          "All workers share the driver's libraries, so CUDA fails on the existing nodes once one new node starts.",
          "First deploy drain: true on the GPU node sets. Then deploy this change, and replace all of their nodes.",
        ),
        changesGpuDriver,
      ),
      on(["values.driver"], NEW_NODES_ONLY),
      on(
        ["values.runtime.mountRoot"],
        interrupts(
          "Fluid leaves existing Datasets under the old mount root, where new pods cannot mount them. " +
            "This stack's caches are replaced; any other Datasets must be recreated too.",
        ),
      ),
    ],
  },
  Chart: { token: "kubernetes:helm.sh/v4:Chart", onDelete: UNINSTALLS },
} as const satisfies Rows;
