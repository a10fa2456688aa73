#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import { invalid, InvalidInputError } from "../../components/validation/errors";
import type { PlanOptions } from "./plan";
import { errorReport, exitStatusOf, type Report } from "./report";

const FORMATS = ["text", "json", "markdown", "sarif"] as const;
type Format = (typeof FORMATS)[number];

// Each module is loaded only when it is needed, so that --help and lint answer at once.
const RENDERERS: Record<Format, (report: Report, stackFile?: string) => Promise<string>> = {
  text: async (report) => (await import("./render/text.js")).renderText(report),
  json: (report) => Promise.resolve(`${JSON.stringify(report, null, 2)}\n`),
  markdown: async (report) => (await import("./render/markdown.js")).renderMarkdown(report),
  sarif: async (report, stackFile) => (await import("./render/sarif.js")).renderSarif(report, stackFile),
};

async function print(report: Report, format: Format, stackFile?: string): Promise<void> {
  process.stdout.write(await RENDERERS[format](report, stackFile));
  process.exitCode = exitStatusOf(report);
}

function buildCommand(): Command {
  const format = new Option("--format <format>", "the format of the report").choices(FORMATS).default("text");
  const root = new Command("azure-slurm")
    .description("Checks a Slurm platform before anything is created.")
    .exitOverride()
    // Usage errors are reported like any other bad input.
    .configureOutput({ outputError: () => undefined });
  root
    .command("plan")
    .description("Runs the Pulumi program against simulated providers, and applies every policy pack. It is offline.")
    .addOption(
      new Option("--stack <name>", "the stack to plan (default: the only one, or dev)").conflicts("configFile"),
    )
    .option("--config-file <file>", "a stack file to plan instead of a named stack")
    .option("--cwd <dir>", "the Pulumi project's directory, to which other paths are relative", ".")
    .option(
      "--against <plan.json|git-ref>",
      "report what would change from a saved plan, or from a revision's stack file",
    )
    .option("--policy-config <file>", "enforcement levels and waivers (default: the stack's policy.<stack>.json)")
    .option("--out <dir>", "write the plan, manifests, Helm values and fstab to this directory")
    .addOption(format)
    .action(async (options: PlanOptions & { format: Format }) => {
      const { report, file } = await (await import("./plan.js")).plan(options);
      await print(report, options.format, file);
    });
  root
    .command("lint")
    .description("Applies the policy rules to Kubernetes manifests.")
    .argument("<path...>", "YAML or JSON files, directories, or - for standard input")
    .option("--policy-config <file>", "enforcement levels and waivers")
    .addOption(format)
    .action(async (paths: string[], options: { policyConfig?: string; format: Format }) => {
      await print((await import("./lint/index.js")).lint(paths, options), options.format);
    });
  return root;
}

function asInputError(error: unknown): InvalidInputError {
  if (error instanceof InvalidInputError) return error;
  if (!(error instanceof CommanderError)) throw error;
  const cause = error.code === "commander.help" ? "No command was given." : error.message.replace(/^error: /, "");
  return new InvalidInputError("The command", [
    invalid([], undefined, `${cause.replaceAll("\n", " ")} (see azure-slurm --help)`),
  ]);
}

async function main(args: string[]): Promise<void> {
  try {
    await buildCommand().parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    const { errors, message } = asInputError(error);
    const report = errorReport(errors);
    // The format is read from the raw arguments, because they may be what could not be parsed.
    const format = FORMATS.find((name) => new RegExp(`(^| )--format[ =]${name}( |$)`).test(args.join(" "))) ?? "text";
    if (format === "text") process.stderr.write(`${message}\n`);
    else await print(report, format);
    process.exitCode = exitStatusOf(report);
  }
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
void main(process.argv.slice(2));
