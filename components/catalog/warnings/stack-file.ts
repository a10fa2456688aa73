import type { WarningRows } from "./row";

/** Warnings about how a stack file is written. */
export const STACK_FILE_WARNINGS = {
  "encrypted-setting": {
    reason: "An encrypted value that is not a credential reaches Azure and Pulumi's state unencrypted.",
    fix: "Store the value as plain text, or accept that it is hidden only in the stack file.",
  },
  "octal-number": {
    reason: "YAML reads a number with a leading zero as octal, so 010 is 8.",
    fix: "Remove the leading zero, or put the value in quotes.",
  },
  placeholder: {
    reason: "The example stacks hold made-up ids and addresses, and an update stops at them.",
    fix: "Run the pulumi config set command that the warning gives, with your own value.",
  },
  "unread-environment": {
    kind: "unchecked",
    reason: "Config from Pulumi ESC cannot be read offline, so the plan does not include it.",
    fix: "Keep the values that decide what is built in the stack file, or check the stack with pulumi preview.",
  },
} satisfies WarningRows;
