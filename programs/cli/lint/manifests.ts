import { isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments, type Document } from "yaml";
import { isRecord } from "../../../components/util/collections";
import type { Path } from "../../../components/util/paths";
import { manifestResource, type Resource } from "../../../policies/engine/resource";
import { assertWithinLimits, type SizeLimits } from "../../offline/size-limits";

/** A Kubernetes object in a file. */
export interface Manifest {
  readonly resource: Resource;
  /** The line of a field, or of its nearest ancestor if the field is absent. */
  lineOf(path: Path): number;
}

export interface Unreadable {
  readonly line: number;
  readonly message: string;
}

/** These leave room for a chart's whole output, including its CRDs. */
export const MANIFEST_LIMITS: SizeLimits = { bytes: 16 * 2 ** 20, depth: 100, aliases: 1000 };

/** Reads the objects in a YAML or JSON file. If one document cannot be read, the others still are. */
export function readManifests(text: string): { manifests: Manifest[]; unreadable: Unreadable[] } {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const deepRun = new RegExp(`(?:[[{] ?|- ){${MANIFEST_LIMITS.depth}}`).exec(text);
  // This is checked before parsing, which is slow on such input.
  if (deepRun) {
    const line = text.slice(0, deepRun.index).split("\n").length;
    return {
      manifests: [],
      unreadable: [{ line, message: `Values are nested deeper than the limit of ${MANIFEST_LIMITS.depth}.` }],
    };
  }

  const manifests: Manifest[] = [];
  const unreadable: Unreadable[] = [];
  // Kubernetes accepts duplicate keys, and charts do have them. The library's pretty errors would quote the file.
  for (const document of parseAllDocuments(text, {
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
    lineCounter,
  })) {
    const [error] = document.errors;
    try {
      if (error) throw error;
      const value: unknown = document.toJS({ maxAliasCount: MANIFEST_LIMITS.aliases });
      assertWithinLimits(value, MANIFEST_LIMITS, document.range[2] - document.range[0]);
      for (const [resource, prefix] of objectsIn(value, [])) {
        manifests.push({ resource, lineOf: (path) => lineAt(offsetOf(document, [...prefix, ...path])) });
      }
    } catch (cause) {
      unreadable.push({
        line: lineAt(error?.pos[0] ?? document.range[0]),
        message: withoutQuotations((cause as Error).message),
      });
    }
  }
  return { manifests, unreadable };
}

/** Some of the library's messages end in a piece of the file, which could be a password. */
function withoutQuotations(message: string): string {
  return message.replace(/(:| sequence| character) .*/s, "$1").replace(/[:.]?$/, ".");
}

/** Yields the value itself as an object, or the objects in a `List` or a plain array. */
function* objectsIn(value: unknown, path: Path): Iterable<[Resource, Path]> {
  if (Array.isArray(value)) {
    for (const [index, item] of value.entries()) yield* objectsIn(item, [...path, index]);
  } else if (isRecord(value) && String(value.kind).endsWith("List") && Array.isArray(value.items)) {
    yield* objectsIn(value.items, [...path, "items"]);
  } else {
    const resource = manifestResource(value);
    if (resource) yield [resource, path];
  }
}

function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.findLast(({ key }) => isScalar(key) && String(key.value) === step)
      : undefined;
    const head: unknown = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(head)) break;
    offset = head.range?.[0] ?? offset;
    node = pair ? pair.value : head;
  }
  return offset;
}
