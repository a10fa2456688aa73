// The conditions that several rows share.
import { parseQuantity } from "../../util/quantities";
import { isVersionDowngrade, parseImage } from "../../util/versions";
import type { Condition } from "./row";

export const shrinks: Condition = (old, next) => parseQuantity(String(next)) < parseQuantity(String(old));

export const isRemoved: Condition = (_, next) => next === undefined;

export const losesAnEntry: Condition = (old, next) =>
  Array.isArray(old) && old.some((entry) => !(Array.isArray(next) && next.includes(entry)));

export const downgradesVersion: Condition = (old, next) => isVersionDowngrade(String(old), String(next));

/** Only tags are compared. A registry's port and a digest have no order. */
export const downgradesImage: Condition = (old, next) =>
  isVersionDowngrade(parseImage(String(old)).tag, parseImage(String(next)).tag);
