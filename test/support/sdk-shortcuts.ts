// What Pulumi's SDK does for a real engine, and a recording in this process does not need. Together it is two thirds of
// a recording's time. test/programs/cli/plan.test.ts compares a plan that takes these shortcuts with one that does not.
import * as pulumi from "@pulumi/pulumi";
import { createRequire } from "node:module";
import { isRecord, mapValues } from "../../components/util/collections";

export const API_VERSION_TYPE = /azure-native:\w+\/v\d{8}/;

const { Struct } = createRequire(require.resolve("@pulumi/pulumi"))("google-protobuf/google/protobuf/struct_pb");
const encode = Struct.fromJavaScript;

/** Runs an action with no stack traces, which the SDK takes for each promise, and with properties left unencoded. */
export async function withSdkShortcuts(action) {
  const { stackTraceLimit, prepareStackTrace } = Error;
  Object.assign(Error, { stackTraceLimit: undefined, prepareStackTrace: (error) => String(error) });
  Struct.fromJavaScript = lazyStruct;
  try {
    return await action();
  } finally {
    Object.assign(Error, { stackTraceLimit, prepareStackTrace });
    Struct.fromJavaScript = encode;
  }
}

/** Call this first in a program. Azure's SDK gives a resource an alias for each old API version, often fifty. */
export function dropApiVersionAliases() {
  pulumi.runtime.registerStackTransformation(({ props, opts }) => {
    const aliases = opts.aliases?.filter(({ type = "" }: pulumi.Alias) => !API_VERSION_TYPE.test(type as string));
    return aliases && { props, opts: { ...opts, aliases } };
  });
}

/** Most structs are only decoded again, so this one is encoded when something asks for its fields. */
function lazyStruct(properties) {
  const copy = asDecoded(properties ?? {});
  return Object.assign(new Struct(), {
    toJavaScript: () => asDecoded(copy),
    getFieldsMap: () => encode(copy).getFieldsMap(),
  });
}

/** What encoding and decoding do: they sort the keys, and refuse what JSON cannot hold. */
function asDecoded(value) {
  if (Array.isArray(value)) return Array.from(value, asDecoded);
  if (isRecord(value)) return mapValues(value, asDecoded);
  if (value === null || ["string", "number", "boolean"].includes(typeof value)) return value;
  throw new Error("Unexpected struct type.");
}
