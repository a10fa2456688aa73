import { subscribe, unsubscribe } from "node:diagnostics_channel";
import * as runtime from "@pulumi/pulumi/runtime";
import * as state from "@pulumi/pulumi/runtime/state";
import { WARNINGS_CHANNEL, type ReportedWarning } from "../../components/common/warnings";
import { compareText, sortedUnique } from "../../components/util/collections";
import { NO_MOCKS, RecordingMonitor } from "./monitor";
import type { Recording, StackContext } from "./recording";

/** The SDK has this function, but its typings leave it out. */
const { getStore } = state as unknown as { getStore: () => { supportsTransforms: boolean } };

/** Runs a Pulumi program in this process, as a preview against the simulated providers. One can run at a time. */
export class Recorder {
  private readonly monitor: RecordingMonitor;
  private readonly warnings: ReportedWarning[] = [];
  private readonly errors: string[] = [];

  constructor(private readonly context: StackContext) {
    this.monitor = new RecordingMonitor(context);
  }

  /** Resolves once the program has nothing under way. A slow `apply` may still declare resources later. */
  async run(program: () => unknown): Promise<void> {
    const { project, stack, config, secretKeys } = this.context;
    // This turns on the features that an engine would announce; only then is our own monitor put in.
    await runtime.setMocks(NO_MOCKS, project, stack, true);
    runtime.setMockOptions(this.monitor, project, stack, true, "organization");
    getStore().supportsTransforms = true;
    runtime.setAllConfig(config, secretKeys);

    const restoreConsole = this.captureLog();
    const onWarning = (warning: unknown): void => void this.warnings.push(warning as ReportedWarning);
    subscribe(WARNINGS_CHANNEL.name, onWarning);
    let failure: { error: unknown } | undefined;
    try {
      // Thrown through the SDK, an error would also surface as an unhandled rejection.
      await runtime.runInPulumiStack(async () => {
        try {
          return await program();
        } catch (error) {
          failure = { error };
          return {};
        }
      });
      await runtime.disconnect();
    } finally {
      unsubscribe(WARNINGS_CHANNEL.name, onWarning);
      restoreConsole();
    }
    if (failure) throw failure.error;
  }

  recording(): Recording {
    const { stackUrn, recorded, guessed, stackOutputs } = this.monitor;
    const resources = [...recorded.values()].sort((a, b) => compareText(a.urn, b.urn));
    const warnings = [...this.warnings, ...sortedUnique(guessed).map(guessWarning)];
    return { stackUrn, resources, outputs: stackOutputs, warnings, errors: this.errors };
  }

  /** Without an engine, `pulumi.log` writes to the console. */
  private captureLog(): () => void {
    const { warn, error } = console;
    const divert =
      (take: (line: string) => unknown, prefix: string, original: typeof warn): typeof warn =>
      (first: unknown, ...rest: unknown[]) => {
        if (typeof first === "string" && first.startsWith(prefix)) take(first.slice(prefix.length));
        else original(first, ...rest);
      };
    console.warn = divert(
      (message) => this.warnings.push({ rule: "program-warning", path: [], message }),
      "warning: [runtime] ",
      warn,
    );
    console.error = divert((message) => this.errors.push(message), "error: [runtime] ", error);
    return () => Object.assign(console, { warn, error });
  }
}

function guessWarning(token: string): ReportedWarning {
  const message = "This cannot be read offline, so whatever comes of it is missing from the plan, and is not checked.";
  return { rule: "not-simulated", path: [token], message };
}
