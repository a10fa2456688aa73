// Loads a CrossGuard pack into this process, where Pulumi would start it as a server.
import type { Policies, PolicyPackArgs, PolicyPackConfig } from "@pulumi/policy";
import { Console } from "node:console";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { isDirectory } from "../../../components/util/files/directories";
import { InvalidInputError } from "../../../components/validation/errors";
import { findEntry, loadEntry } from "../../offline/entry";
import { invalidOption } from "../../offline/invalid-option";
import { readPulumiYaml } from "../../offline/pulumi-yaml";
import { textAt } from "../../offline/values";

/** What a pack passed to `new PolicyPack`. */
export interface LoadedPack {
  readonly directory: string;
  readonly policies: Policies;
  readonly enforcementLevel: PolicyPackArgs["enforcementLevel"];
  readonly initialConfig: PolicyPackConfig;
}

const SDK = "@pulumi/policy";

export function packError(directory: string, message: string): InvalidInputError {
  return invalidOption("--policy-pack", directory, message);
}

/** What a team's code threw, without the list of modules that Node adds when one is missing. */
export function causeOf(thrown: unknown): string {
  return thrown instanceof Error ? (thrown.message.split("\nRequire stack:")[0] ?? "") : String(thrown);
}

export async function loadPack(directory: string): Promise<LoadedPack> {
  const entry = entryOf(directory);
  const declared: LoadedPack[] = [];
  const workingDirectory = process.cwd();
  // Standard output is the report's alone, whatever a pack logs now or later.
  globalThis.console = new Console(process.stderr);
  try {
    replacePolicyPack(entry, (args, initialConfig = {}) => {
      declared.push({ directory, policies: args.policies, enforcementLevel: args.enforcementLevel, initialConfig });
    });
    process.chdir(directory);
    await loadEntry(entry);
  } catch (error) {
    throw packError(directory, `The pack failed to load: ${causeOf(error)}`);
  } finally {
    process.chdir(workingDirectory);
  }
  const [pack, another] = declared;
  if (!pack || another) throw packError(directory, "A pack must call `new PolicyPack` once, while it loads.");
  if (!Array.isArray(pack.policies) || pack.policies.length === 0) {
    throw packError(directory, "The pack has no policies, so it would check nothing.");
  }
  return pack;
}

function entryOf(directory: string): string {
  if (!isDirectory(directory)) {
    throw packError(directory, "There is no such directory. Check the path.");
  }
  const file = ["PulumiPolicy.yaml", "PulumiPolicy.yml"].map((name) => join(directory, name)).find(existsSync);
  if (!file) throw packError(directory, "This is not a policy pack, because it has no PulumiPolicy.yaml.");
  const { content } = readPulumiYaml(file);
  if ((textAt(content, "runtime") ?? textAt(content, "runtime.name")) !== "nodejs") {
    throw packError(directory, "Only a pack with `runtime: nodejs` can run offline.");
  }
  const entry = findEntry(join(directory, textAt(content, "main") ?? "."));
  if (!entry) throw packError(directory, "There is no entry file here. If the pack is compiled, build it first.");
  return entry.file;
}

/** Swaps the class in the copy of the SDK that the pack will import, because its constructor starts a server. */
function replacePolicyPack(entry: string, declare: (args: PolicyPackArgs, config?: PolicyPackConfig) => void): void {
  const requireAsPack = createRequire(entry);
  const sdk = requireAsPack(SDK) as object;
  const loaded = requireAsPack.cache[requireAsPack.resolve(SDK)];
  function PolicyPack(_name: string, args: PolicyPackArgs, initialConfig?: PolicyPackConfig): void {
    declare(args, initialConfig);
  }
  if (loaded) loaded.exports = { ...sdk, __esModule: true, PolicyPack };
}
