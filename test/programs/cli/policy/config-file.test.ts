import fc from "fast-check";
import assert from "node:assert/strict";
import { duplicateKeyErrors } from "../../../../programs/cli/policy/duplicate-keys";
import { entry, readConfigText, SIGNED } from "./support";

function errorsIn(text, teamRules = []) {
  try {
    readConfigText(text, teamRules);
    return [];
  } catch (error) {
    return error.errors.map(({ path, message }) => `${path.join(".")}: ${message}`);
  }
}

describe("a policy config's file", () => {
  it("may not repeat a key at any depth, however the key is spelt", () => {
    const text = [
      "{",
      '\t"all": "mandatory",',
      '\t"nfs-encrypted": { "enforcementLevel": "advisory", "waivers": [',
      '\t\t{ "resource": "a", "reason": "It is private.", "expires": "2020-01-01", "expires": "2999-01-01" }',
      "\t] },",
      '\t"\\u0061ll"',
      '\t: "disabled"',
      "}",
    ].join("\r\n");
    assert.deepEqual(
      errorsIn(text).map((error) => error.replace(/, and only.*/, "")),
      [
        "all: This is a duplicate key, on lines 2 and 6",
        "nfs-encrypted.waivers.0.expires: This is a duplicate key, on line 4",
      ],
    );
  });

  it("has a duplicate key exactly when one was written twice", () => {
    const key = fc.oneof(fc.constantFrom("a", "<<", "1", "1.0", "a ", "null"), fc.string({ unit: "binary" }));
    const value = fc.jsonValue({ stringUnit: "binary", maxDepth: 2 });
    fc.assert(
      fc.property(fc.array(fc.tuple(key, value)), fc.constantFrom("", " ", "\t"), (entries, indent) => {
        const lines = entries.map(([name, inner]) => `${JSON.stringify(name)}:${JSON.stringify(inner, null, indent)}`);
        const repeated = entries.length - new Set(entries.map(([name]) => name)).size;
        assert.equal(duplicateKeyErrors(`${indent}{${lines.join(",\n")}}`).length, repeated);
      }),
      { seed: 15, numRuns: 300 },
    );
  });

  for (const [text, cause] of <[string, RegExp][]>[
    [" \n", /the file is empty/],
    ['```json\n{ "hunter2": 1 }\n```', /line 1 has a Markdown code fence/],
    ['{\n"a": "https://x/#y, ]",\n// hunter2\n"b": 1 }', /line 3 has a comment/],
    ['{\n"hunter2": 1, # why\n"b": 1 }', /line 2 has a comment/],
    ['{\n"a": ["it\'s \\"hunter2\\""],\n}', /line 2 has a trailing comma/],
    ["{\n“hunter2”: 1 }", /line 2 has curly quotes/],
    ["{\n'hunter2': 1 }", /line 2 has single quotes/],
    ['{ "a": 1e3, "b": true,\n"all": hunter2 }', /line 2 has a word without quotes/],
    ['{\n\u00a0"hunter2": 1 }', /line 2 has a no-break space/],
    ['{\n<<<<<<< HEAD\n"hunter2": 1 }', /line 2 has the marker of a merge conflict/],
    ['{\n"hunter2": 1\n"b": 2 }', /check the commas.* on line 3/],
    ['{\n"hunter2": { "b": 2 }\n', /ends too early/],
    ['{\n"hunter2":', /ends too early/],
  ]) {
    it(`is refused with the cause ${cause.source}, and without its content`, () => {
      const [error] = errorsIn(text);
      assert.match(error, cause);
      assert.doesNotMatch(error, /hunter2/);
    });
  }

  it("may give a team's rule the settings that it declares, and valid waivers", () => {
    const teamRules = [{ id: "tagged", settings: ["tags", "waivers"] }];
    const errorsFor = (settings) => errorsIn(JSON.stringify({ tagged: { ...entry(), ...settings } }), teamRules);
    assert.deepEqual(errorsFor({ tags: ["owner"] }), []);
    assert.match(errorsFor({ tag: [] })[0], /^tagged\.tag: Unknown key/);
    assert.match(errorsFor({ waivers: [{ resource: "a" }] })[0], /^tagged\.waivers\.0\.reason: This is required/);
  });

  it("may not give a rule's waiver the keys of a change, which Pulumi would refuse", () => {
    const config = { "nfs-encrypted": entry({ resource: "a", action: "delete", ...SIGNED }) };
    assert.match(errorsIn(JSON.stringify(config))[0], /action: Unknown key/);
  });
});
