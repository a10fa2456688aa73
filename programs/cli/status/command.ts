import { Option, type Command } from "commander";
import { withStackOptions, type StackOptions } from "../stack-options";

export interface StatusOptions extends StackOptions {
  readonly namespace?: string;
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly timeout: string;
  readonly fullPercent: string;
  readonly usage?: boolean;
  readonly since?: string;
  readonly until?: string;
  readonly format: "text" | "json";
}

export function addStatusCommand(root: Command): void {
  const ofUsage = (flags: string, description: string): Option =>
    new Option(flags, description).implies({ usage: true });
  withStackOptions(root.command("status"))
    .description("Shows whether the running cluster is healthy. It changes nothing.")
    .addOption(
      new Option("--namespace <name>", "read the cluster in this namespace, without a project").conflicts([
        "stack",
        "configFile",
      ]),
    )
    .option("--kubeconfig <file>", "the kubeconfig (default: KUBECONFIG, or ~/.kube/config)")
    .option("--context <name>", "its context (default: that of the stack's AKS cluster, or the current one)")
    .option("--timeout <seconds>", "how long a daemon or a share may take to answer", "10")
    .option("--full-percent <percent>", "a share that is fuller than this is a problem", "85")
    .option("--usage", "show GPU and CPU hours by account instead")
    .addOption(
      ofUsage("--since <time>", "the start of the usage, such as 2026-03-01 (default: the first of the month)"),
    )
    .addOption(ofUsage("--until <time>", "the end of the usage, which is not included (default: now)"))
    .addOption(new Option("--format <format>", "the format of the report").choices(["text", "json"]).default("text"))
    .action(async (options: StatusOptions) => {
      const { text, exitStatus } = await (await import("./index.js")).status(options);
      process.stdout.write(text);
      process.exitCode = exitStatus;
    });
}
