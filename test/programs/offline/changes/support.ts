import { gateChange } from "../../../../programs/cli/policy/gate";
import { compare } from "../../../../programs/offline/changes/compare";
import { maskSecrets } from "../../../../programs/offline/values";
import { record, recordPlatform } from "../../../support/record";
import { SMALL } from "../../../support/stacks";

const masked = ({ resources }) => resources.map((one) => ({ ...one, inputs: maskSecrets(one.inputs) }));

/** The resources of the small stack with some other settings. */
export async function stackWith(settings) {
  return masked(await recordPlatform({ ...SMALL, ...settings }));
}

/** What `plan --against` says of two stacks under the gate of production. */
export async function changesBetween(old, next) {
  const profiles = { oldProfile: old.profile ?? SMALL.profile, newProfile: next.profile ?? SMALL.profile };
  return compare(await stackWith(old), await stackWith(next), profiles).map((change) => gateChange(change, {}, true));
}

/** Runs a program twice, once as it was and once as it is, through the real SDK. */
export async function changesOfProgram(program, [oldConfig, newConfig]: object[] = []) {
  const before = await record(() => void program(false), oldConfig);
  const after = await record(() => void program(true), newConfig);
  return compare(masked(before), masked(after), { reads: after.reads });
}

export const blockedOf = (changes) => changes.filter(({ blocked }) => blocked);

export const kindOf = ({ urn }) => urn.split("::")[2].split(":").pop();

export const summaryOf = (change) => `${change.impact} ${change.action} ${kindOf(change)} ${change.path}`.trim();
