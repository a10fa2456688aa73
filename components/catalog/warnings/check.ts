import type { WarningRows } from "./row";

/** Warnings about a run of `plan` or `lint`, and about its policy config. */
export const CHECK_WARNINGS = {
  "broad-waiver": {
    reason: "A change waiver that names only a resource excuses every later change of that impact to the resource.",
    fix: "Replace it with the waiver that the report prints, which also names the action, the path and the values.",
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
