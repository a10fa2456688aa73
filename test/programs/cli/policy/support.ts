import { judgePlan } from "../../../../programs/cli/policy/judge-plan";
import { readPolicyConfig } from "../../../../programs/cli/policy/config";
import { allRules } from "../../../../policies";
import { writeTemporary } from "../../../support/files";

export const STACK_URN = "urn:pulumi:prod::hpc::pulumi:pulumi:Stack::hpc-prod";
export const SIGNED = { reason: "Agreed with the users.", expires: "2999-01-01" };
export const EXPIRED = { ...SIGNED, expires: "2020-01-01" };

export const entry = (...waivers) => ({ enforcementLevel: "mandatory", waivers });

export const readConfigText = (text, teamRules = []) =>
  readPolicyConfig(writeTemporary("policy.json", text), teamRules);

/** Judges a plan under a config that has been written to a file and read again. */
export function judge(config, { resources = [], warnings = [], profile = "production", ...more } = {}) {
  const planned = { profile, warnings, recording: { stackUrn: STACK_URN, resources } };
  return judgePlan({ planned, rules: allRules, config: readConfigText(JSON.stringify(config)), ...more });
}

export const rulesIn = (findings) => findings.map(({ rule }) => rule);
