import type { Impact } from "../../../components/catalog/resource-types";

/** The name under which a policy config waives a change of one impact. Pulumi ignores these entries. */
export type ChangeRuleId = `change-${Exclude<Impact, "safe">}`;

const WAIVE = "add the waiver that the report prints to the policy config";

export const CHANGE_RULES: Readonly<Record<ChangeRuleId, { reason: string; fix: string }>> = {
  "change-interrupts": {
    reason: "The change ends running jobs or sessions, or cuts people or machines off. It blocks in production.",
    fix: `Follow the change's own advice, such as draining the nodes first, or ${WAIVE}.`,
  },
  "change-loses-data": {
    reason: "The change deletes or replaces something that holds data.",
    fix: `Undo the change, or copy the data elsewhere and then ${WAIVE}.`,
  },
  "change-refused": {
    reason: "Azure, Pulumi or an operator would refuse the change or silently ignore it, or it is unsafe to apply.",
    fix: `Follow the change's own advice, or ${WAIVE}.`,
  },
  "change-unclassified": {
    reason: "What the change does to a running resource is not known, so it was not checked.",
    fix: `Find out what it does, and then ${WAIVE}.`,
  },
};
