// What Pulumi's SDK does for a real engine, and a recording in this process does not need.
// test/programs/cli/plan.test.ts compares a plan that takes these shortcuts with one that does not.
import { createRequire } from "node:module";
import { isRecord, mapValues } from "../../components/util/collections";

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
