import fc from "fast-check";
import assert from "node:assert/strict";
import { parse } from "yaml";
import { parseQuantity } from "../../../components/util/quantities";
import { Field, UNKNOWN } from "../../../policies/engine/field";

const DECIMAL_SUFFIXES = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY_SUFFIXES = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/** The pattern that Kubernetes puts on a quantity in a CRD. */
const CRD_PATTERN =
  /^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$/;
/** That pattern allows these, but the API server's parser does not. */
const FRACTIONAL_EXPONENT = /[eE].*\./;

describe("a Kubernetes quantity", () => {
  it("is read in every notation", () => {
    const values = {
      "1E3": 1000,
      "1e-3": 0.001,
      "1.5e+2": 150,
      "1E": 1e18,
      "+1Gi": 1_073_741_824,
      "1Ei": 1_152_921_504_606_846_976,
      "0.5Ki": 512,
      "700m": 0.7,
      "100u": 0.0001,
      "5n": 5e-9,
      "-1": -1,
      "1.": 1,
      "1.G": 1e9,
      ".5": 0.5,
      "007": 7,
    };
    for (const [text, value] of Object.entries(values)) assert.equal(parseQuantity(text), value, text);
  });

  it("is NaN for what only resembles one", () => {
    const texts = ["", ".", "Gi", "1K", "1ki", "1GB", "1 Gi", "1Gi\n", "1e", "1e3Ki", "1e1.5", "0x10", "Infinity"];
    for (const text of [...texts, "1constructor"]) assert.equal(parseQuantity(text), NaN, text);
  });

  it("is valid exactly when Kubernetes says so", () => {
    const piece = fc.constantFrom(..."0159.+-eiK ", ...DECIMAL_SUFFIXES, ...BINARY_SUFFIXES, "12", "3.", "e2");
    fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 5 }), (text) => {
        const isValid = CRD_PATTERN.test(text) && !FRACTIONAL_EXPONENT.test(text);
        assert.equal(!Number.isNaN(parseQuantity(text)), isValid);
      }),
      { numRuns: 20_000 },
    );
  });

  it("has the same value in the next smaller unit", () => {
    const ladders = [
      [1000, DECIMAL_SUFFIXES],
      [1024, ["", ...BINARY_SUFFIXES]],
    ] as const;
    fc.assert(
      fc.property(fc.integer(), (amount) => {
        for (const [factor, suffixes] of ladders) {
          for (const [index, larger] of suffixes.slice(1).entries()) {
            assert.equal(parseQuantity(`${amount}${larger}`), parseQuantity(`${amount * factor}${suffixes[index]}`));
          }
        }
      }),
    );
  });

  it("reaches a rule when it is written as a YAML number", () => {
    const read = (raw) => new Field(raw).quantity();
    assert.deepEqual(parse("[2, 0.5, 129e6, 1e-7, 1e21]").map(read), [2, 0.5, 129e6, 1e-7, 1e21]);
    assert.deepEqual([true, [1], UNKNOWN].map(read), [NaN, NaN, NaN]);
    fc.assert(fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (number) => read(number) === number));
  });
});
