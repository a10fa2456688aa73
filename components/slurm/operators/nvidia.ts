/** Each node set has a taint of its own, and listing them would restart the drivers whenever a node set is added. */
export const TOLERATE_ALL_TAINTS = { tolerations: [{ operator: "Exists", effect: "NoSchedule" }] };

/** Reloading a driver kills every job on the node, so a node keeps its driver until the node is replaced. */
export const NO_DRIVER_UPGRADES = { upgradePolicy: { autoUpgrade: false } };
