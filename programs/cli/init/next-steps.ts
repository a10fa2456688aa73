import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { hasZones } from "../../../components/catalog/regions";
import { ancestorsOf } from "../../../components/util/files/directories";
import { shellWord } from "../../../components/util/shell";
import { printable } from "../../../components/util/text";
import { gitignoreNotes } from "./gitignore";
import { INSTALLED, PACKAGE_NAME, policyFileName, stackFileName } from "./layout";
import { RULE_THAT_NEEDS_ZONES } from "./policy-configs";
import type { Source } from "./source";
import type { Stacks } from "./stacks";

export interface Result {
  readonly directory: string;
  readonly written: readonly string[];
  readonly kept: readonly string[];
  readonly source: Source;
  readonly stacks: Stacks;
}

const SOURCE_NOTES: Record<Source["reach"], string | undefined> = {
  anywhere: undefined,
  "own registry":
    `package.json asks your npm registry for ${PACKAGE_NAME}, which this project publishes in no public one. Unless ` +
    "you have published it in your own, a plain `npm install` may run somebody else's package of that name, so run " +
    "it with the tarball or the git URL.",
  "this machine":
    `package.json gets ${PACKAGE_NAME} from outside the repository, where the workflows cannot find it. Before you ` +
    "push, put its tarball in the repository and run `npm install` with that, or with its git URL.",
};

/** What was written, what needs attention, and the commands that lead to a running cluster. */
export function describeResult(result: Result): string {
  const { directory, written, kept } = result;
  const gitRoot = ancestorsOf(directory).find((ancestor) => existsSync(join(ancestor, ".git")));
  const sections = [
    [`Wrote to ${directory}:`, ...written.map(indent)],
    kept.length > 0 ? ["Kept as you had them:", ...kept.map(indent)] : [],
    ...notes(result, gitRoot).map((note) => [note]),
    ["Next:", ...commands(directory, gitRoot).map(indent)],
    ["Commit package-lock.json with the rest. `plan` works offline, and `preflight` only reads Azure."],
    [`New to azure-slurm? ${INSTALLED}/docs/getting-started.md explains each step, up to a first job.`],
    [
      "Use a backend that no other azure-slurm repository uses, because they all have the same project and stack names.",
      `For a team's backend, read ${INSTALLED}/docs/administrators/deploying.md.`,
      `For the workflows, read ${INSTALLED}/docs/administrators/pull-requests.md.`,
    ],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(printable).join("\n")}\n`)
    .join("\n");
}

function notes({ directory, written, kept, source, stacks }: Result, gitRoot: string | undefined): string[] {
  const placeholders = stacks.withPlaceholders.map(stackFileName).join(" and ");
  return [
    SOURCE_NOTES[source.reach],
    ...gitignoreNotes(directory, [...written, ...kept.filter((file) => file === source.vendored?.file)]),
    gitRoot !== undefined &&
      gitRoot !== directory &&
      `This directory is inside the git repository ${gitRoot}, and GitHub runs only the workflows at a repository's ` +
        "root. Run `git init` here, or move them there and adapt their paths.",
    !hasZones(stacks.location) &&
      `${stacks.location} has no availability zones, so prod lives in one datacenter, and ${policyFileName("prod")} ` +
        `makes the rule ${RULE_THAT_NEEDS_ZONES} advisory.`,
    placeholders !== "" &&
      `There are placeholders in ${placeholders}. \`plan\` lists them, and \`pulumi up\` stops until they are replaced.`,
  ].filter((note) => typeof note === "string");
}

/** These have no comments, because zsh would take a pasted comment for arguments. */
function commands(directory: string, gitRoot: string | undefined): string[] {
  const path = relative(process.cwd(), directory);
  return [
    ...(path === "" ? [] : [`cd ${shellWord(path.startsWith("-") ? `./${path}` : path)}`]),
    ...(gitRoot === undefined ? ["git init --initial-branch main"] : []),
    "npm install",
    "npx azure-slurm plan --stack dev",
    "pulumi login --local",
    "pulumi stack init dev",
    "npx azure-slurm preflight --stack dev",
    `pulumi up --policy-pack ${INSTALLED}/policies/all --policy-pack-config ${policyFileName("dev")}`,
    "npx azure-slurm status --stack dev",
  ];
}

function indent(line: string): string {
  return `  ${line}`;
}
