import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, temporaryFolder } from "./support/files";
import { edit } from "./support/git";
import { azureSlurmInProcess } from "./support/in-process";
import { codeBlocksIn } from "./support/manual";

const firstBlock = (language) => codeBlocksIn("README.md", language)[0].content;

/** The arguments that the README's first commands give to a subcommand, without the comment. */
const argumentsOf = (subcommand) =>
  new RegExp(`^npx azure-slurm (${subcommand} [^#\n]*)`, "m").exec(firstBlock("sh"))[1].trim().split(/ +/);

/** Matches the whole output: each shown line exactly, and one or more lines for each "...". */
function patternOf(shown) {
  const lines = shown.trimEnd().split("\n");
  const literal = (line) => line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(`^${lines.map((line) => (line === "..." ? "(?:.*\n)+" : `${literal(line)}\n`)).join("")}$`);
}

describe("the README", () => {
  it("shows what plan prints for the stack that init writes", async () => {
    const clone = join(temporaryFolder({ "clone/README.md": "" }), "clone");
    const init = argumentsOf("init");
    // With a source, because the default packs the package, which is slow and does not affect the plan.
    const written = await azureSlurmInProcess([...init, "--source", ROOT], { cwd: clone });
    assert.equal(written.status, 0, written.stderr);
    const team = join(clone, init[1]);
    edit(team, { "node_modules/azure-slurm": { link: ROOT } });

    const { status, stdout, stderr } = await azureSlurmInProcess(argumentsOf("plan"), { cwd: team });
    assert.equal(status, 0, stdout + stderr);
    assert.match(stdout, patternOf(firstBlock("text")));
  });
});
