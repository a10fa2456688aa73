import assert from "node:assert/strict";
import { attribute, MAX_TRACED_KEYS } from "../../../programs/cli/review/attribution";
import { idOf } from "../../../programs/offline/changes/change";

const change = (urn, value = "new") => ({ urn, action: "update", path: "spec", old: "old", new: value });

/** Attributes what a program makes of the edited keys. The program returns undefined for keys that it refuses. */
async function causesOf(keys, program) {
  const runs = [];
  const changes = program(new Set(keys));
  const causes = await attribute(changes, keys, async (setBack) => {
    runs.push(setBack);
    return program(new Set(keys.filter((key) => !setBack.includes(key))));
  });
  return { runs, causes: Object.fromEntries(changes.map((one) => [one.urn, causes.get(idOf(one))])) };
}

describe("attributing changes to edits", () => {
  it("runs the program once for each key, and gives an idle key nothing", async () => {
    const { causes, runs } = await causesOf(["tags", "users", "idle"], (edited) =>
      ["tags", "users"].filter((key) => edited.has(key)).map((key) => change(key)),
    );
    assert.deepEqual(causes, { tags: { keys: ["tags"] }, users: { keys: ["users"] } });
    assert.equal(runs.length, 3);
  });

  it("does not blame the only edit for a change of the program", async () => {
    const { causes, runs } = await causesOf(["tags"], (edited) => [
      change("image"),
      ...(edited.has("tags") ? [change("tags")] : []),
    ]);
    assert.deepEqual(causes, { image: { keys: [] }, tags: { keys: ["tags"] } });
    assert.equal(runs.length, 1);
  });

  it("gives a value that depends on two keys to both, and likewise what either would cause", async () => {
    const { causes } = await causesOf(["a", "b"], (edited) =>
      edited.size === 0 ? [] : [change("checksum", [...edited].join()), change("restart")],
    );
    assert.deepEqual(causes, { checksum: { keys: ["a", "b"] }, restart: { keys: ["a", "b"] } });
  });

  it("traces a key that another refers to", async () => {
    const { causes } = await causesOf(["nodeSets", "partitions"], (edited) =>
      edited.has("partitions") && !edited.has("nodeSets") ? undefined : [...edited].map((key) => change(key)),
    );
    assert.deepEqual(causes, { nodeSets: { keys: ["nodeSets"] }, partitions: { keys: ["partitions"] } });
  });

  it("leaves the cause open when today's program refuses the old keys", async () => {
    const { causes } = await causesOf(["a"], (edited) => (edited.has("a") ? [change("x")] : undefined));
    assert.deepEqual(causes, { x: { keys: ["a"], orProgram: true } });
  });

  it("only tells the edits from the program when there are too many keys", async () => {
    const keys = Array.from({ length: MAX_TRACED_KEYS + 1 }, (_, index) => `key${index}`);
    const { causes, runs } = await causesOf(keys, (edited) => [change("image"), ...[...edited].map((k) => change(k))]);
    assert.deepEqual([causes.image, causes.key0, runs.length], [{ keys: [] }, { keys }, 1]);
  });

  it("runs nothing when nothing changes", async () => assert.deepEqual((await causesOf(["a"], () => [])).runs, []));
});
