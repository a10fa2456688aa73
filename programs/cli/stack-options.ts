import { Option, type Command } from "commander";

/** The values of the options that `withStackOptions` adds. */
export interface StackOptions {
  readonly stack?: string;
  readonly configFile?: string;
  readonly cwd: string;
}

/** Adds the options by which a command chooses a stack. */
export function withStackOptions(command: Command): Command {
  return command
    .addOption(new Option("--stack <name>", "the stack (default: the only one, or dev)").conflicts("configFile"))
    .option("--config-file <file>", "a stack file to read instead of a named stack")
    .option("--cwd <dir>", "the Pulumi project's directory, to which other paths are relative", ".");
}
