// The waiver that excuses one change: how it is suggested, checked and matched.
import { checksum } from "../../../components/util/checksum";
import { isRecord, mapValues } from "../../../components/util/collections";
import { printable } from "../../../components/util/text";
import { invalid, type ValidationError } from "../../../components/validation/errors";
import { namesResource, settingsOf, type PolicyConfig, type Waiver } from "../../../policies/engine/config";
import { waiversSchema } from "../../../policies/engine/config-schema";
import type { Change } from "../../offline/changes/compare";
import { nameInUrn, urnWithinStack } from "../../offline/values";
import type { SuggestedWaiver } from "../report";
import { CONFIG_FILE_STACK } from "../target";
import { CHANGE_RULES } from "./change-rules";
import { stackInUrn } from "./waiver-targets";

/** Either has every key of a suggested waiver, or names only a resource and excuses any change to it. */
export type ChangeWaiver = Waiver & Partial<SuggestedWaiver>;

const ACTIONS: readonly Change["action"][] = ["create", "update", "replace", "delete"];
const CHANGE_KEYS = { action: { type: "string", enum: ACTIONS }, path: { type: "string" }, old: {}, new: {} };
export const CHANGE_WAIVERS_SCHEMA = waiversSchema(CHANGE_KEYS);

/** In characters of JSON. A longer value is written as its digest. */
const LONGEST_VALUE = 80;

export function suggestWaiver({ urn, action, path, old, new: next }: Change): SuggestedWaiver {
  return { resource: urn, action, path, old: pasteable(old), new: pasteable(next) };
}

export function isExact(waiver: ChangeWaiver): boolean {
  return waiver.action !== undefined;
}

/** Whether a waiver is about this change. It may have expired. */
export function matchesChange(waiver: ChangeWaiver, change: Change): boolean {
  const isNamed = namesResource(waiver, { id: change.urn, name: nameInUrn(change.urn) });
  if (!isExact(waiver)) return isNamed;
  return (
    waiver.action === change.action &&
    waiver.path === change.path &&
    (isNamed || isSameUnderConfigFile(waiver.resource, change.urn)) &&
    isSameValue(waiver.old, change.old) &&
    isSameValue(waiver.new, change.new)
  );
}

/** A waiver with only some of a change's keys would look narrower than it is. */
export function partialWaiverErrors(config: PolicyConfig): ValidationError[] {
  const keys = Object.keys(CHANGE_KEYS);
  const message = `A waiver of one change needs all of ${keys.join(", ")}. Copy the one that the report prints.`;
  return Object.keys(CHANGE_RULES).flatMap((id) =>
    (settingsOf(config, id).waivers ?? []).flatMap((waiver, index) => {
      const missing = keys.filter((key) => !(key in waiver));
      if (missing.length === keys.length) return [];
      return missing.map((key) => invalid([id, "waivers", index, key], undefined, `This is missing. ${message}`));
    }),
  );
}

/** `--config-file` runs any stack under one name. The URNs of two named stacks are never the same resource. */
function isSameUnderConfigFile(one: string, other: string): boolean {
  return [one, other].map(stackInUrn).includes(CONFIG_FILE_STACK) && urnWithinStack(one) === urnWithinStack(other);
}

function isSameValue(written: unknown, actual: unknown): boolean {
  const digest = digestOf(actual);
  return written === digest || digestOf(written) === digest;
}

function pasteable(value: unknown = null): unknown {
  const json = JSON.stringify(value);
  return json.length <= LONGEST_VALUE && printable(json) === json ? value : digestOf(value);
}

function digestOf(value: unknown = null): string {
  return `sha256:${checksum(withSortedKeys(value))}`;
}

function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  return isRecord(value) ? mapValues(value, withSortedKeys) : value;
}
