import assert from "node:assert/strict";
import { tokensOf } from "../../support/manual";

/** Runs the commands of the manual's "Replacing a bad node", and returns their output. `az` only prints its call. */
export async function replaceNode(cluster, { namespace, node }) {
  const page = tokensOf("docs/administrators/gpus.md");
  const heading = page.findIndex(({ content }) => content === "Replacing a bad node");
  assert.notEqual(heading, -1, 'The manual has no section "Replacing a bad node".');
  const blocks = page.slice(heading).filter(({ type }) => type === "fence");
  const commands = blocks.map(({ content }) => content).join("");
  const script = `az() { echo az "$@"; }\n${commands.replace(/^name=.*/, "name=$0 node=$1")}`;
  const { status, output } = await cluster.inside("bash", ["-euc", script, namespace, node]);
  assert.equal(status, 0, output);
  return output;
}
