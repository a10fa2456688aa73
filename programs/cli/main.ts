#!/usr/bin/env node
import { Command, CommanderError, Option } from "commander";
import { readFileSync } from "node:fs";
import { printable } from "../../components/util/text";
import { describeFailure, withSource } from "./failure";
import { addInitCommand } from "./init/command";
import type { PlanOptions } from "./plan";
import { addPreflightCommand } from "./preflight/command";
import { NO_PROGRESS, withProgress, type Progress } from "./progress";
import { redactReport } from "./redact";
import type { RenderContext } from "./render/context";
import { ExitStatus, exitStatusOf, type PlanReport, type Report } from "./report";
import type { Attribution } from "./review/attribution";
import { withStackOptions } from "./stack-options";
import { addStatusCommand } from "./status/command";

const FORMATS = ["text", "json", "markdown", "sarif"] as const;
type Format = (typeof FORMATS)[number];
const LIST_FORMATS: readonly Format[] = ["text", "json"];

// Each module is loaded only when it is needed, so that --help and lint answer at once.
const RENDERERS: Record<Format, (report: Report, context: RenderContext) => Promise<string>> = {
  text: async (report, context) => (await import("./render/text.js")).renderText(report, await traced(context)),
  json: (report) => Promise.resolve(`${JSON.stringify(report, null, 2)}\n`),
  markdown: async (report, context) =>
    (await import("./render/markdown.js")).renderMarkdown(report, await traced(context)),
  sarif: async (report, context) => (await import("./render/sarif.js")).renderSarif(report, context),
};

async function traced({ trace }: RenderContext): Promise<Attribution | undefined> {
  return (
    trace &&
    withProgress((progress) => {
      progress("Tracing each change to its edit");
      return trace();
    })
  );
}

async function print(report: Report, format: Format, context: RenderContext = {}): Promise<void> {
  process.stdout.write(await RENDERERS[format](report, context));
  process.exitCode = exitStatusOf(report);
}

/** Standard output has only the lists, for a script. The verdict still explains the exit status. */
async function printLists(report: PlanReport): Promise<void> {
  process.stdout.write((await import("./render/lists.js")).renderLists(report));
  process.stderr.write(`${(await import("./review/verdict.js")).verdict(report)}\n`);
  process.exitCode = exitStatusOf(report);
}

function packageVersion(): string {
  return (JSON.parse(readFileSync(require.resolve("azure-slurm/package.json"), "utf8")) as { version: string }).version;
}

function buildCommand(startsProcessEarly: boolean): Command {
  const format = new Option("--format <format>", "the format of the report").choices(FORMATS).default("text");
  const policyPack = new Option(
    "--policy-pack <dir>",
    "also apply the rules of this CrossGuard pack; may be repeated",
  ).argParser((directory: string, earlier: string[] | undefined) => [...(earlier ?? []), directory]);
  const root = new Command("azure-slurm")
    .description("Sets up a Slurm platform on Azure, and checks it.")
    .version(packageVersion(), "--version", "print the version")
    .exitOverride()
    // Usage errors are reported like any other bad input.
    .configureOutput({ outputError: () => undefined });
  addInitCommand(root);
  withStackOptions(root.command("plan"))
    .description("Runs the Pulumi program against simulated providers, and applies every policy pack. It is offline.")
    .option("--against <plan.json|git-ref>", "report what would change from a saved plan, or from a git revision")
    .option("--policy-config <file>", "enforcement levels and waivers (default: the stack's policy.<stack>.json)")
    .addOption(policyPack)
    .option("--out <dir>", "write the plan, manifests, Helm values and fstab to this directory")
    .option("--list-images", "list every image and chart that a mirror needs")
    .option("--list-hosts", "list every host that a firewall must allow")
    .addOption(format)
    .action(async (options: PlanOptions & { format: Format }, command: Command) => {
      const hasLists = options.listImages ?? options.listHosts;
      if (hasLists && !LIST_FORMATS.includes(options.format))
        command.error(`--list-images and --list-hosts print only ${LIST_FORMATS.join(" or ")}. Change --format.`);
      // The program's process loads Pulumi's SDK while this one loads the rules.
      const startedProcess = startsProcessEarly
        ? new (await import("../offline/program-process.js")).ProgramProcess()
        : undefined;
      const { report, context } = await withProgress(async (progress) =>
        (await import("./plan.js")).plan(options, progress, startedProcess),
      );
      await (hasLists && options.format === "text" ? printLists(report) : print(report, options.format, context));
    });
  root
    .command("lint")
    .description("Applies the policy rules to Kubernetes manifests.")
    .argument("<path...>", "YAML or JSON files, directories, or - for standard input")
    .option("--policy-config <file>", "enforcement levels and waivers")
    .addOption(policyPack)
    .addOption(format)
    .action(async (paths: string[], options: { policyConfig?: string; policyPack?: string[]; format: Format }) => {
      const { lint } = await import("./lint/index.js");
      const source = { stackFile: null, policyConfig: options.policyConfig ?? null };
      const run = (progress: Progress): ReturnType<typeof lint> => lint(paths, options, progress);
      // Loading the spinner makes standard input non-blocking, so a read would fail if the writer were slow.
      const { report, rules } = await withSource(source, () =>
        paths.includes("-") ? run(NO_PROGRESS) : withProgress(run),
      );
      await print(redactReport(report), options.format, { rules });
    });
  addPreflightCommand(root);
  addStatusCommand(root);
  return root;
}

async function fail(error: unknown, args: readonly string[]): Promise<void> {
  const { report, text } = describeFailure(error);
  process.exitCode = exitStatusOf(report);
  // The format is read from the raw arguments, because they may be what could not be parsed.
  const format = FORMATS.find((name) => new RegExp(`(^| )--format[ =]${name}( |$)`).test(args.join(" "))) ?? "text";
  if (format !== "text") return print(report, format);
  const { describeSource } = await import("./review/source.js");
  process.stderr.write([text, ...describeSource(report.source).map(printable), ""].join("\n"));
}

/** Runs a command line: prints its report, and sets the exit status of the process. */
export async function runCommand(args: string[], { startsProcessEarly = true } = {}): Promise<void> {
  try {
    await buildCommand(startsProcessEarly).parseAsync(args, { from: "user" });
  } catch (error) {
    const isHelpOrVersion = error instanceof CommanderError && error.exitCode === 0;
    if (!isHelpOrVersion) await fail(error, args);
  }
}

async function main(args: string[]): Promise<void> {
  let isFinished = false;
  // A team's pack runs in this process. If it exits, or waits for ever, the status must not say that all is well.
  process.on("exit", () => {
    if (isFinished) return;
    process.stderr.write("Internal error: the command ended before its report, so nothing was checked.\n");
    process.exitCode = ExitStatus.InternalError;
  });
  // Node's own status for a crash is 1, which here means that a policy blocked the change.
  process.on("uncaughtException", (error) => {
    isFinished = true;
    process.stderr.write(`${describeFailure(error).text}\n`);
    process.exit(ExitStatus.InternalError);
  });
  // A reader such as `head` may close the pipe early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });

  await runCommand(args);
  isFinished = true;
}

if (require.main === module) void main(process.argv.slice(2));
