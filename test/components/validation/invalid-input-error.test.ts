import { defaultErrorMessage } from "@pulumi/pulumi/cmd/run/error";
import assert from "node:assert/strict";
import { invalid, InvalidInputError } from "../../../components/validation/errors";

describe("an InvalidInputError", () => {
  it("is printed by Pulumi as its message, without a stack trace", () => {
    const error = new InvalidInputError('Network "lab"', [invalid(["zones", 0], 9, "Expected 1, 2 or 3.")]);
    const expected = 'InvalidInputError: Network "lab" has 1 error:\n  zones.0 = 9\n    Expected 1, 2 or 3.';
    assert.deepEqual([defaultErrorMessage(error), error.stack], [expected, expected]);
  });
});
