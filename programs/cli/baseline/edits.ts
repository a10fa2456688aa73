import { isDeepStrictEqual } from "node:util";
import { USERS_FILE } from "../../../components/platform/users-file/channel";
import { isRecord, own, sortedUnique } from "../../../components/util/collections";
import { formatPath, type Path } from "../../../components/util/paths";
import { SECRET_MASK } from "../../../components/util/text";
import { isSecureValue, mapSecureValues } from "../../offline/secure-values";
import type { Properties } from "../../offline/values";
import { dateAsWritten } from "../../platform/timestamps";
import type { Edit } from "../report";

/** The keys whose values differ between two configs. It descends through maps, and a list is one value. */
export function editsBetween(old: Properties, next: Properties): Edit[] {
  return keysOf(old, next).flatMap((key) => editsOfKey(key, own(old, key), own(next, key)));
}

/** The edits within a users file, at paths such as `usersFile.analyst.sudo`. */
export function editsOfUsersFile(old: Properties = {}, next: Properties = {}): Edit[] {
  return editsAt([USERS_FILE], old, next);
}

function editsOfKey(key: string, old: unknown, next: unknown): Edit[] {
  // Pulumi passes a top-level scalar as a string, so quoting one changes nothing.
  if (isScalar(old) && isScalar(next) && String(old) === String(next)) return [];
  // The first entries of a section are edits like those that are added later.
  const hasEntries = [old, next].some((value) => isMap(value) && Object.keys(value).length > 0);
  return hasEntries ? editsAt([key], old ?? {}, next ?? {}) : editsAt([key], old, next);
}

function editsAt(path: Path, old: unknown, next: unknown): Edit[] {
  if (isDeepStrictEqual(old, next)) return [];
  if (!isMap(old) || !isMap(next)) return [{ path: formatPath(path), old: shown(old), new: shown(next) }];
  return keysOf(old, next).flatMap((key) => editsAt([...path, key], own(old, key), own(next, key)));
}

function shown(value: unknown): unknown {
  return typeof value === "string" ? dateAsWritten(value) : mapSecureValues(value ?? null, () => SECRET_MASK);
}

function keysOf(old: Properties, next: Properties): string[] {
  return sortedUnique([...Object.keys(old), ...Object.keys(next)]);
}

function isMap(value: unknown): value is Properties {
  return isRecord(value) && !isSecureValue(value);
}

function isScalar(value: unknown): value is string | number | boolean {
  return ["string", "number", "boolean"].includes(typeof value);
}
