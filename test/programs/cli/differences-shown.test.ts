import assert from "node:assert/strict";
import fc from "fast-check";
import { showDifference } from "../../../programs/cli/review/values";

const FILLER = "x".repeat(500);
const CONTEXT = "x".repeat(20);
const ADDRESSES = Array.from({ length: 200 }, (_, index) => `198.18.0.${index}/32`);
const SCRIPT = Array.from({ length: 100 }, (_, index) => `echo ${index}`);
const script = (lines) => `${lines.join("\n")}\n`;

describe("the part of a value that differs", () => {
  for (const [name, old, next, summary, lines] of [
    ["a new value", null, "research", "(none) -> research"],
    ["a number that becomes text", 1, "1", '1 -> "1"'],
    ["a space at the end", "a", "a ", 'a -> "a "'],
    ["a short list", ["a"], ["a", "b"], "[a] -> [a, b]"],
    [
      "the middle of a long text",
      `${FILLER}old${FILLER}`,
      `${FILLER}new${FILLER}`,
      `...${CONTEXT}old${CONTEXT}... -> ...${CONTEXT}new${CONTEXT}...`,
    ],
    [
      "words that are far apart",
      `a=1 ${FILLER} b=1 ${FILLER} c=1`,
      `a=2 ${FILLER} b=2 ${FILLER} c=2`,
      "added a=2, b=2 and c=2; removed a=1, b=1 and c=1",
    ],
    ["a long list", ADDRESSES, ADDRESSES.with(150, "0.0.0.0/0"), "added 0.0.0.0/0; removed 198.18.0.150/32"],
    ["a repeated entry", ADDRESSES, [...ADDRESSES, ADDRESSES[0]], "added 198.18.0.0/32"],
    ["a list's order", ADDRESSES, ADDRESSES.toReversed(), "the same entries, in another order"],
    ["a field of a long entry", [{ id: FILLER, port: 22 }], [{ id: FILLER, port: 23 }], "in one entry, port: 22 -> 23"],
    ["one line of a script", script(SCRIPT), script(SCRIPT.with(70, "reboot")), 'in one line, "echo 70" -> reboot'],
    [
      "lines that are far apart",
      script(SCRIPT),
      script(["set -e", ...SCRIPT.toSpliced(50, 1), "exit 0"]),
      "2 lines added, 1 line removed",
      ["- echo 50", "+ set -e", "+ exit 0"],
    ],
    [
      "lines that change places",
      "a\ncheck\ndelete\nz\n",
      "a\ndelete\ncheck\nz\n",
      "2 lines added, 2 lines removed",
      ["- check", "- delete", "+ delete", "+ check"],
    ],
    [
      "two long lines",
      script([`${FILLER}a${FILLER}`, `${FILLER}b${FILLER}`]),
      script([`${FILLER}c${FILLER}`, `${FILLER}d${FILLER}`]),
      "2 lines added, 2 lines removed",
      [..."abcd"].map((letter, index) => `${index < 2 ? "-" : "+"} ...${CONTEXT}${letter}${CONTEXT}...`),
    ],
    ["a script saved with CRLF", script(SCRIPT), `${SCRIPT.join("\r\n")}\r\n`, "only the line breaks differ"],
    ["the last line break", "a\nb\n", "a\nb", "only the line breaks differ"],
    ["a masked value", "[secret]", "[secret]", "changed, in a part that is masked"],
  ]) {
    it(`is shown for ${name}`, () => assert.deepEqual(showDifference(old, next), { summary, ...(lines && { lines }) }));
  }

  it("holds a word that is put anywhere in a text of any length", () => {
    const words = fc.array(fc.constantFrom("alpha", "beta", " ", ",", "\n", FILLER), { maxLength: 40 });
    fc.assert(
      fc.property(words, words, (before, after) => {
        const { summary, lines = [] } = showDifference(
          [...before, ...after].join(""),
          [...before, "NEEDLE", ...after].join(""),
        );
        assert.match([summary, ...lines].join("\n"), /NEEDLE/);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
