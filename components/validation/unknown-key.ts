import { own } from "../util/collections";
import { formatPath, type Path } from "../util/paths";
import { resolve, schemaAt, type Schema } from "./schema";
import { findClose, suggest } from "../util/suggest";

/** How many levels below a map to look for a key that lost its indentation. */
const SEARCH_DEPTH = 3;
const MAX_PLACES = 3;

/** Says what was probably meant by a key that the map at `path` does not have: another key, or another level. */
export function unknownKeyAdvice(key: string, value: unknown, path: Path, map: Schema, root: Schema): string {
  const known = Object.keys(map.properties ?? {});
  const [firstStep = key] = key.split(/[.[]/);
  if (firstStep !== key && known.includes(firstStep)) {
    return `A key is not a path. Nest it under ${firstStep}, as \`pulumi config set --path\` does.`;
  }
  if (findClose(key, known) !== undefined) return suggest(key, known);

  const places = [...placesAbove(key, value, path, root), ...placesBelow(key, path, map, root, SEARCH_DEPTH)];
  if (places.length === 0) return suggest(key, known) + inOtherSection(key, root);
  if (places.length > MAX_PLACES) return suggest(key, known);
  const where = places.map((place) => (place.length === 0 ? "at the top level" : `under ${formatPath(place)}`));
  return `It belongs ${where.join(" or ")}. Move it, or check its indentation.`;
}

/** A key whose value is a word or a list has not merely slipped down from a place where it takes a map. */
function placesAbove(key: string, value: unknown, path: Path, root: Schema): Path[] {
  const isNoMap = typeof value === "string" || Array.isArray(value);
  return path
    .map((_, length) => path.slice(0, length))
    .filter((place) => {
      const schema = own(schemaAt(place, root)?.properties, key);
      return schema && !(isNoMap && resolve(schema, root).type === "object");
    });
}

/** Only a hint, because a key in another section may share no more than the name. */
function inOtherSection(key: string, root: Schema): string {
  const [place, ...others] = placesBelow(key, [], resolve(root, root), root, 1);
  return place && others.length === 0 ? ` Or did you mean ${formatPath([...place, key])}?` : "";
}

function placesBelow(key: string, path: Path, map: Schema, root: Schema, depth: number): Path[] {
  if (depth === 0) return [];
  const { properties = {}, additionalProperties } = map;
  const children = typeof additionalProperties === "object" ? { "<name>": additionalProperties } : properties;
  return Object.entries(children).flatMap(([name, reference]) => {
    const child = resolve(reference, root);
    const place = [...path, name];
    return own(child.properties, key) ? [place] : placesBelow(key, place, child, root, depth - 1);
  });
}
