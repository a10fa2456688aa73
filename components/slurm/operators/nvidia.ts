/** Each node set has a taint of its own, and listing them would restart the drivers whenever a set is added. */
export const ON_EVERY_NODE = { tolerations: [{ operator: "Exists", effect: "NoSchedule" }] };

/** Loading another driver ends every job on a node. So a node keeps its driver until it is replaced. */
export const NEW_NODES_ONLY = { upgradePolicy: { autoUpgrade: false } };
