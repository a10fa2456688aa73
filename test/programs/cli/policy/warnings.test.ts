import assert from "node:assert/strict";
import { WARNINGS } from "../../../../components/catalog/warnings";
import { allRules } from "../../../../policies";
import { describeId } from "../../../../programs/cli/policy/describe";
import { entry, EXPIRED, judge, rulesIn, SIGNED, STACK_URN } from "./support";

const warning = (rule, ...path) => ({ rule, path, message: "Look here." });
const ONE_OF_EACH_KIND = ["placeholder", "unreachable-api-server", "not-simulated"].map((id) => warning(id, "key"));
const PLACEHOLDERS = [warning("placeholder", "admins", 0, "id"), warning("placeholder", "admins", 1, "id")];

const levelsUnder = (config) =>
  Object.fromEntries(judge(config, { warnings: ONE_OF_EACH_KIND }).findings.map(({ rule, level }) => [rule, level]));
const waiving = (resource, warnings, signed = SIGNED) =>
  judge({ [warnings[0].rule]: entry({ resource, ...signed }) }, { warnings });

describe("a warning under a policy config", () => {
  const ADVISORY = { placeholder: "advisory", "unreachable-api-server": "advisory", "not-simulated": "advisory" };

  it("is raised by `all` only if the stack cannot work", () => {
    assert.deepEqual(levelsUnder({}), ADVISORY);
    for (const all of ["mandatory", "remediate"]) {
      assert.deepEqual(levelsUnder({ all }), { ...ADVISORY, "unreachable-api-server": "mandatory" });
    }
  });

  it("is disabled by `all` unless it says that something was not checked", () => {
    const warnings = [...ONE_OF_EACH_KIND, warning("unread-environment", "environment")];
    assert.deepEqual(
      judge({ all: "disabled" }, { warnings }).findings.map(({ rule, unchecked }) => [rule, unchecked]),
      [
        ["not-simulated", true],
        ["unread-environment", true],
      ],
    );
  });

  it("has the level that is given under its name", () => {
    assert.deepEqual(
      levelsUnder({
        all: "mandatory",
        placeholder: "mandatory",
        "unreachable-api-server": "advisory",
        "not-simulated": "disabled",
      }),
      { placeholder: "mandatory", "unreachable-api-server": "advisory" },
    );
  });

  it("is waived by its path, or by the stack's name or URN", () => {
    for (const resource of ["admins.0.id", "prod", "hpc-prod", STACK_URN]) {
      const { findings, waived } = waiving(resource, PLACEHOLDERS.slice(0, 1));
      assert.deepEqual([findings, rulesIn(waived)], [[], ["placeholder"]], resource);
    }
  });

  it("is not waived by the path of another, and a waiver of the whole stack is called broad", () => {
    const { findings } = waiving("admins.0.id", PLACEHOLDERS);
    assert.deepEqual(
      findings.map(({ path, level }) => [path, level]),
      [["admins.1.id", "mandatory"]],
    );
    assert.deepEqual(rulesIn(waiving("prod", PLACEHOLDERS).findings), ["broad-waiver"]);
  });

  it("about a component is waived by that component's name, and not by the stack's", () => {
    const type = "azure-slurm:index:SharedStorage";
    const plan = {
      resources: [{ urn: `urn:pulumi:prod::hpc::${type}::files`, type, name: "files", inputs: {}, dependencies: [] }],
      warnings: [{ ...warning("unused-argument", "zones"), source: { component: "SharedStorage", name: "files" } }],
    };
    const left = (resource) => rulesIn(judge({ "unused-argument": entry({ resource, ...SIGNED }) }, plan).findings);
    assert.deepEqual([left("files"), left("prod")], [[], ["unused-argument", "unused-waiver"]]);
  });

  it("is back when its waiver has expired, and says so", () => {
    assert.deepEqual(
      waiving("admins.0.id", PLACEHOLDERS.slice(0, 1), EXPIRED).findings.map(({ message }) => message),
      ["Look here. Its waiver expired on 2020-01-01."],
    );
  });

  it("is reported even if only another version of the package knows it", () => {
    assert.deepEqual(rulesIn(judge({ all: "mandatory" }, { warnings: [warning("newer")] }).findings), ["newer"]);
  });
});

describe("the ids in a report", () => {
  it("are never both a rule's and a warning's", () => {
    assert.deepEqual(
      allRules.filter(({ id }) => id in WARNINGS),
      [],
    );
  });

  it("can each be looked up", () => {
    assert.match(describeId("nfs-encrypted").fix, /encryptNfs/);
    assert.match(describeId("homes-in-jail").fix, /\/home/);
    assert.match(describeId("change-unclassified").reason, /not checked/);
    assert.equal(describeId("constructor"), undefined);
  });
});
