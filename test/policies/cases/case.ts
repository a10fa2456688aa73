// A test case is [field, a value that violates the rule, the result when the field is absent, edits to apply first].
// The rule must pass before the value is set, and also when the field is unknown.

export const FAILS = "fails when absent";
export const PASSES = "passes when absent";
/** Marks a case that changes a resource option or removes a resource, and so has no absent or unknown variant. */
export const OPTION = "is not a field";
