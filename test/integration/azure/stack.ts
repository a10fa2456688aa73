import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { stackText } from "../../support/stacks";
import { openStack, withEvents } from "../rig/engine";

/** The platform under the real engine, with the double of Azure and no Kubernetes behind it. */
export async function openPlatform() {
  const stack = await openStack("lab", undefined);
  const file = join(stack.root, "programs/environments/Pulumi.lab.yaml");

  function configure(args) {
    const { encryptionsalt } = existsSync(file) ? parse(readFileSync(file, "utf8")) : {};
    writeFileSync(file, stringify({ encryptionsalt, ...parse(stackText(args)) }));
  }

  async function attemptUp(args, ...flags) {
    configure(args);
    return stack.attempt("up", "--yes", "--skip-preview", ...flags);
  }

  /** Deploys, and returns the steps taken on resources outside Kubernetes, as sorted `op Kind name` lines. */
  async function up(args) {
    configure(args);
    const { events } = await withEvents(stack.pulumi, "up", "--yes", "--skip-preview");
    const steps = events.flatMap(({ resourcePreEvent }) => resourcePreEvent?.metadata ?? []);
    assert.ok(steps.length > 0);
    return steps
      .filter(({ op, type }) => /^(create|update|replace|delete)$/.test(op) && /^(azure-native|random|tls):/.test(type))
      .map(({ op, type, urn }) => `${op} ${type.split(":").pop()} ${urn.split("::").pop()}`)
      .sort();
  }

  const all = (kind) => stack.azure.live().filter(({ type }) => type.endsWith(`:${kind}`));
  const refusals = () => [...new Set(stack.azure.refusals.all().map(({ code }) => code))].sort();
  return { ...stack, configure, attemptUp, up, all, refusals };
}
