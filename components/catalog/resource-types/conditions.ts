// The conditions that several rows share.
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../util/collections";
import { parseQuantity } from "../../util/quantities";
import { isVersionDowngrade, parseImage } from "../../util/versions";
import { includes, orAny } from "./grants";
import { asList, asText } from "./inputs";
import type { Case, Condition } from "./row";

export const shrinks: Condition = (old, next) => parseQuantity(asText(next)) < parseQuantity(asText(old));

export const grows: Condition = (old, next, context) => shrinks(next, old, context);

export const isSameQuantity: Condition = (old, next) => parseQuantity(asText(old)) === parseQuantity(asText(next));

/** For a number of replicas, which is 1 unless it is given. */
export const scalesIn: Condition = (old, next, context) => shrinks(old ?? 1, next ?? 1, context);

export const isAdded: Condition = (old) => old === undefined;

export const isRemoved: Condition = (_, next) => next === undefined;

/** For an entry of a list. Removing only one of its fields does not count. */
export const isRemovedWhole: Condition = (old, next) => isRecord(old) && next === undefined;

export const isTurnedOn: Condition = (_, next) => next === true;

/** For a switch that is off by default. */
export const isTurnedOff: Condition = (old, next) => old === true && next !== true;

/** For a switch that is on by default. */
export const becomesFalse: Condition = (_, next) => next === false;

export const losesAnEntry: Condition = (old, next) =>
  asList(old).some((entry) => !asList(next).some((other) => isDeepStrictEqual(entry, other)));

/** Whether an address of the old ranges is in none of the new ones. */
export const losesAddresses: Condition = (old, next) =>
  asList(old).some((range) => !includes(asList(next).map(asText), asText(range)));

/** For a list of address ranges that admits everyone when it is empty. */
export const narrowsAllowList: Condition = (old, next, context) =>
  losesAddresses(orAny(asList(old).map(asText)), orAny(asList(next).map(asText)), context);

export const downgradesVersion: Condition = (old, next) => isVersionDowngrade(asText(old), asText(next));

/** Only tags are compared. A registry's port and a digest have no order. */
export const downgradesImage: Condition = (old, next) =>
  isVersionDowngrade(parseImage(asText(old)).tag, parseImage(asText(next)).tag);

/** Limits a field's consequence to the resources of this package's components. */
export const inOurs: Condition = (_old, _next, { isOurs }) => isOurs;

/** Limits a case to the resources of this package's components. */
export const isOneOfOurs: Case["when"] = (_, { isOurs }) => isOurs;
