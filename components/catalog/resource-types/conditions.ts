// The conditions that several rows share.
import { parseQuantity } from "../../util/quantities";
import { isOlder, parseImage } from "../../util/versions";
import type { Condition } from "./row";

export const shrinks: Condition = (old, next) => parseQuantity(String(next)) < parseQuantity(String(old));

export const isRemoved: Condition = (_, next) => next === undefined;

export const losesAnEntry: Condition = (old, next) =>
  Array.isArray(old) && old.some((entry) => !(Array.isArray(next) && next.includes(entry)));

export const downgradesVersion: Condition = (old, next) =>
  isOlder(String(next).split(":").at(-1), String(old).split(":").at(-1));

export const downgradesImage: Condition = downgradesVersion;
