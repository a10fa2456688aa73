import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { ROOT } from "../../support/files";

/** Runs the commands of the manual's "Replacing a bad node", and returns their output. `az` only prints its call. */
export async function replaceNode(cluster, { namespace, node }) {
  const [, section] = readFileSync(join(ROOT, "docs/administrators/gpus.md"), "utf8").split("## Replacing a bad node");
  const blocks = new MarkdownIt().parse(section, {}).filter(({ type }) => type === "fence");
  const commands = blocks.map(({ content }) => content).join("");
  const script = `az() { echo az "$@"; }\n${commands.replace(/^name=.*/, "name=$0 node=$1")}`;
  const { status, output } = await cluster.inside("bash", ["-euc", script, namespace, node]);
  assert.equal(status, 0, output);
  return output;
}
