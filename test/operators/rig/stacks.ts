import { readFileSync } from "node:fs";
import { basename, delimiter } from "node:path";
import { parse } from "yaml";
import { revealSecrets } from "../../../programs/offline/values";
import { eventually } from "../../integration/rig/processes";
import { recordPlatform } from "../../support/record";
import { EVERYTHING, LARGE, SMALL } from "../../support/stacks";
import { openCluster } from "./cluster";
import { playKubelet } from "./kubelet";

const DEFAULT_STACKS = [
  { ...SMALL, name: "small" },
  { ...LARGE, name: "large", accounting: { replicas: 3 }, analytics: { shards: 2, replicas: 2 } },
  { ...EVERYTHING, name: "everything" },
];

function argumentsIn(file) {
  const entries = Object.entries(parse(readFileSync(file, "utf8")).config);
  return Object.fromEntries(entries.map(([key, value]) => [basename(key.replace(":", "/")), value]));
}

const STACKS = process.env.STACK_FILES?.split(delimiter).map(argumentsIn) ?? DEFAULT_STACKS;

let deployment;

/** All stacks at once, each in its own namespace, so that the operators work on them side by side. */
async function deployAll() {
  const client = await openCluster();
  const stacks = new Map();
  for (const args of STACKS) {
    const stack = await recordPlatform(args);
    const objects = stack.resources.filter(({ type, inputs }) => type.startsWith("kubernetes:") && inputs.kind);
    // An object has more transitive dependencies than any of them has, so this is a topological order.
    objects.sort((a, b) => stack.awaitedBy(a).size - stack.awaitedBy(b).size);
    for (const { inputs } of objects) await client.apply(revealSecrets(inputs));
    stacks.set(args, stack);
  }
  return { client, stacks, stopKubelet: playKubelet(client) };
}

after(async () => (await deployment?.catch(() => undefined))?.stopKubelet());

/** Declares a suite for each stack that it applies to. The context is filled in once that is deployed. */
export function describeDeployed(title, declare, appliesTo = (_args) => Boolean(_args)) {
  for (const args of STACKS.filter(appliesTo)) {
    describe(`${title}, given the stack "${args.name}"`, () => {
      const context = { args, client: undefined, stack: undefined, list: undefined, until: undefined };
      before(async () => {
        const { client, stacks } = await (deployment ??= deployAll());
        const list = async (apiVersion, kind) =>
          (await client.list(apiVersion, kind)).filter(({ metadata }) => metadata.namespace === args.name);
        /** The first of the stack's objects of a kind that meets the condition, once there is one. */
        const until = (apiVersion, kind, condition) =>
          eventually(
            () => `a ${kind} for which ${condition}`,
            async () => (await list(apiVersion, kind)).find(condition),
          );
        Object.assign(context, { client, stack: stacks.get(args), list, until });
      });
      declare(context);
    });
  }
}
