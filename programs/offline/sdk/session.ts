import * as pulumi from "@pulumi/pulumi";
import { AsyncLocalStorage } from "node:async_hooks";
import type { StackContext } from "../recording";
import { engineClient, monitorClient, UNUSED_MOCKS } from "./clients";
import type { Engine } from "./engine";
import { loadInternals, UnsupportedSdkError, type Internals, type Store } from "./internals";
import { VersionAliases } from "./version-aliases";

/** The SDK's connection to an engine. It is global state, so a process has one at a time. */
export interface Session {
  /** Runs a program as a preview, and resolves when no call is pending. A slow `apply` may still make more. */
  run(program: () => unknown): Promise<void>;
  /** Throws if the program has logged an error that the engine did not receive. */
  assertNoErrorWasLost(): void;
}

const ORGANIZATION = "organization";

/** Where every copy of the SDK in a process looks for its state. */
const sdkGlobals = globalThis as { asyncLocalStorage?: unknown; globalStore?: Store };

/**
 * The SDK takes an engine object only from a store that is local to an async context. Presenting the global store as
 * the local one, in place of entering a context, also covers callbacks that have lost theirs, such as transforms.
 */
class StorageWithGlobalFallback extends AsyncLocalStorage<Store> {
  override getStore(): Store | undefined {
    return super.getStore() ?? sdkGlobals.globalStore;
  }
}

/** Sends everything that a program in this process declares or logs to the engine. */
export async function connect(engine: Engine, context: StackContext): Promise<Session> {
  const sdk = loadInternals();
  const { project, stack, config, secretKeys } = context;
  await pulumi.runtime.setMocks(UNUSED_MOCKS, project, stack, true);
  await assertLogIsDelivered(sdk);

  const versionAliases = new VersionAliases();
  // This also resets the SDK's count of logged errors.
  sdk.setMockOptions(monitorClient(sdk, engine, versionAliases), project, stack, true, ORGANIZATION);
  let hasReceivedError = false;
  sendLogTo(sdk, (severity, message) => {
    hasReceivedError ||= severity === "error";
    engine.log(severity, message);
  });
  pulumi.runtime.setAllConfig(config, secretKeys);
  // The platform program reads this variable, which Pulumi's language host sets.
  process.env.PULUMI_CONFIG_SECRET_KEYS = JSON.stringify(secretKeys);

  return {
    run: (program) =>
      runInStack(sdk, () => {
        pulumi.runtime.registerStackTransformation(versionAliases.withhold);
        return program();
      }),
    assertNoErrorWasLost() {
      if (hasReceivedError || !pulumi.log.hasErrors()) return;
      throw new UnsupportedSdkError("the program logged an error that was not delivered to the plan");
    },
  };
}

function sendLogTo(sdk: Internals, log: Engine["log"]): void {
  const { settings } = sdk.getStore();
  if (!settings) throw new UnsupportedSdkError("its store lacks settings");
  settings.engine = engineClient(sdk, { log });
  if (!(sdkGlobals.asyncLocalStorage instanceof StorageWithGlobalFallback)) {
    sdkGlobals.asyncLocalStorage = new StorageWithGlobalFallback();
  }
}

/** An SDK that ignored the engine object would write to the console, and a logged error would not fail the plan. */
async function assertLogIsDelivered(sdk: Internals): Promise<void> {
  const probe = "azure-slurm is testing the log";
  const delivered = new Set<string>();
  sendLogTo(sdk, (severity, message) => {
    if (message === probe) delivered.add(severity);
  });
  await pulumi.log.warn(probe);
  await pulumi.log.error(probe);
  if (!delivered.has("warning") || !delivered.has("error")) {
    throw new UnsupportedSdkError("it does not deliver logged warnings and errors to the plan");
  }
}

async function runInStack(sdk: Internals, program: () => unknown): Promise<void> {
  let failure: { error: unknown } | undefined;
  // Thrown through the SDK, an error would also surface as an unhandled rejection.
  await sdk.runInPulumiStack(async () => {
    try {
      return await program();
    } catch (error) {
      failure = { error };
      return {};
    }
  });
  await sdk.disconnect();
  if (failure) throw failure.error;
}
