// What Pulumi's SDK does for a real engine, and a recording in this process does not need.
// test/programs/cli/plan.test.ts compares a plan that takes these shortcuts with one that does not.
import { createRequire } from "node:module";
import { isRecord, mapValues } from "../../components/util/collections";

const requireFromSdk = createRequire(require.resolve("@pulumi/pulumi"));
const { Struct } = requireFromSdk("google-protobuf/google/protobuf/struct_pb");
const encode = Struct.fromJavaScript;

/** Each row: an object, one of its properties, and what takes that property's place. */
const SHORTCUTS = [
  // The SDK takes a stack trace for each Output and each resource, in case it must report an error.
  [Error, "stackTraceLimit", undefined],
  [requireFromSdk("./resource").Resource, "callsites", () => []],
  // It tracks its promises, to list those that are still pending when the process exits.
  [requireFromSdk("./runtime/debuggable"), "debuggablePromise", (promise) => promise],
  [Struct, "fromJavaScript", lazyStruct],
];

export async function withSdkShortcuts(action) {
  const originals = SHORTCUTS.map(([object, key]) => [object, key, object[key]]);
  assignAll(SHORTCUTS);
  try {
    return await action();
  } finally {
    assignAll(originals);
  }
}

function assignAll(rows) {
  for (const [object, key, value] of rows) object[key] = value;
}

/** Most structs are only decoded again, so this one is encoded when something asks for its fields. */
function lazyStruct(properties) {
  const copy = asDecoded(properties ?? {});
  return Object.assign(new Struct(), {
    toJavaScript: () => copy,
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
