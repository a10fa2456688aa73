import type { WarningRows } from "./row";

/** Warnings about a run of `plan` or `lint`, and about its policy config. */
export const CHECK_WARNINGS = {
  "broad-waiver": {
    reason: "A waiver that covers more than one change or warning also excuses later ones, which nobody has reviewed.",
    fix: "For a change, use the waiver that the report prints. For a warning, give its path as the resource.",
  },
  "missing-enforcement-level": {
    reason:
      "Pulumi refuses a policy config in which an entry has no level, unless every pack that it loads has that rule.",
    fix: "Add enforcementLevel to the entry.",
  },
  "not-simulated": {
    kind: "unchecked",
    reason: "What a program reads from Azure, a cluster or another stack cannot be known offline, and is not checked.",
    fix: "Pass the value in as config, or check the stack with pulumi preview and the policy packs.",
  },
  "packaged-stack": {
    kind: "unchecked",
    reason: "The plan is of the package's own example, so it says nothing about a stack of yours.",
    fix: "Run plan in your project's directory, or name a stack file with --config-file.",
  },
  "program-warning": {
    reason: "The program wrote a warning to Pulumi's log.",
    fix: "Follow the warning's own text.",
  },
  "unused-waiver": {
    reason: "A waiver that excuses nothing is either mistyped, or left over and ready to hide a later mistake.",
    fix: "Remove the waiver from the policy config, or correct it.",
  },
} satisfies WarningRows;
