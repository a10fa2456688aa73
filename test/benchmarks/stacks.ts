import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { ROOT, writeTemporary } from "../support/files";
import { runNode } from "./measure";

export const COMMAND = join(ROOT, "dist/programs/cli/main.js");
export const PRODUCTION = join(ROOT, "programs/environments/Pulumi.prod.yaml");

export function planOf(file, ...more) {
  return JSON.parse(runNode([COMMAND, "plan", "--config-file", file, "--format", "json", ...more]).stdout);
}

/**
 * The production stack with about ten times the resources. That takes nearly as many node sets, shares, peerings and
 * admins as the checks allow. The added node sets are small, to fit the network.
 */
export function tenfoldStack() {
  const { config } = parse(readFileSync(PRODUCTION, "utf8"));
  const setting = (key) => config[`slurm-platform:${key}`];
  const numbers = (count) => [...Array(count).keys()];
  for (const [name, nodeSet] of Object.entries<object>(setting("nodeSets"))) {
    for (const n of numbers(31)) setting("nodeSets")[`${name}-n${n}`] = { ...nodeSet, minNodes: 0, maxNodes: 2 };
  }
  for (const n of numbers(196)) setting("shares")[`data-n${n}`] = {};
  const { peerings } = setting("network");
  for (const n of numbers(49)) peerings[`spoke${n}`] = { vnetId: `${peerings.hub.vnetId}-spoke${n}` };
  for (const n of numbers(98)) {
    setting("admins").push({ id: `11111111-2222-4333-8444-${String(n).padStart(12, "0")}`, type: "Group" });
  }
  return writeTemporary("stack.yaml", stringify({ config }));
}
