import type { Rule } from "./engine/rule";
import { reliabilityRules } from "./reliability/rules";
import { securityRules } from "./security/rules";
import { storageRules } from "./storage/rules";

export const PACKS = { storage: storageRules, security: securityRules, reliability: reliabilityRules };

/** The rules of the storage, security and reliability packs. */
export const allRules: readonly Rule[] = Object.values(PACKS).flat();
