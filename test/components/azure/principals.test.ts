import * as pulumi from "@pulumi/pulumi";
import assert from "node:assert/strict";
import { AksCluster, CredentialVault, InvalidInputError, SlurmPlatform } from "../../../components";
import { resolvePrincipals } from "../../../components/common/principals";
import { UNKNOWN } from "../../../policies/engine/field";
import { errorsOf, pathsOf } from "../../support/errors";
import { record } from "../../support/record";
import { ADMIN, SMALL } from "../../support/stacks";

const SCOPE = { name: "team", resourceGroupName: "team", location: "westus3" };
const OTHER_ID = "0badcafe-0000-4000-8000-000000000001";

/** An Entra group. Without a given object id, that output is unknown, as in the preview that would create the group. */
class Group extends pulumi.CustomResource {
  declare objectId;
  constructor(name, objectId = undefined) {
    super("azuread:index/group:Group", name, { objectId });
  }
}

const createVault = (readers) =>
  new CredentialVault("vault", { ...SCOPE, endpoint: { subnetId: "subnet", dnsZoneId: "zone" }, readers });

/** The name of each of a vault's role assignments, with the former names that it has aliases for. */
async function assignmentsFor(readers) {
  const stack = await record(() => void createVault(readers));
  // The SDK adds aliases of its own, which differ only in their type.
  const formerNames = ({ name, aliases }) => aliases.map((urn) => urn.split("::").pop()).filter((old) => old !== name);
  return Object.fromEntries(
    stack.all("RoleAssignment").map((assignment) => [assignment.name, formerNames(assignment)]),
  );
}

const output = (id, more = {}) => ({ id: pulumi.output(id), type: "Group", ...more });

describe("a principal whose id is an Output", () => {
  for (const [component, create, names] of [
    [
      "AksCluster",
      (admins) => new AksCluster("aks", { ...SCOPE, subnetId: "subnet", admins }),
      ["aks-admin-group", "aks-user-group"],
    ],
    ["CredentialVault", createVault, ["vault-reader-group"]],
    [
      "SlurmPlatform",
      (admins) => new SlurmPlatform("platform", { ...SMALL, admins }),
      ["platform-aks-admin-group", "platform-aks-user-group", "platform-vault-reader-group"],
    ],
  ]) {
    it(`gets its roles in ${component}, under the same URNs whether or not the id is known yet`, async () => {
      const recordWith = (objectId) =>
        record(() => void create([{ id: new Group("team", objectId).objectId, type: "Group" }]));
      const known = await recordWith(ADMIN.id.toUpperCase());
      const unknown = await recordWith(undefined);

      for (const [stack, principalId] of [
        [known, ADMIN.id],
        [unknown, UNKNOWN],
      ]) {
        const assignments = stack.all("RoleAssignment", "-group");
        assert.deepEqual(
          assignments.map(({ name, inputs }) => [name, inputs.principalId, inputs.principalType]),
          names.map((name) => [name, principalId, "Group"]),
        );
        assert.ok(assignments.every(({ dependencies }) => dependencies.includes(stack.one("Group").urn)));
      }
      const urnsOf = ({ resources }) => resources.map(({ urn }) => urn);
      assert.deepEqual(urnsOf(unknown), urnsOf(known));
    });
  }

  it("needs a name only when another such entry has the same type", async () => {
    const user = output(OTHER_ID, { type: "User" });
    assert.deepEqual(Object.keys(await assignmentsFor([user, output(ADMIN.id)])), [
      "vault-reader-group",
      "vault-reader-user",
    ]);

    const errors = errorsOf(() => createVault([output(ADMIN.id), output(OTHER_ID)]));
    assert.deepEqual(pathsOf(errors), ["readers.1.name"]);
    assert.match(errors[0].message, /Entry 0 .* Set name/);
  });

  describe("is checked once the id resolves", () => {
    /** The message of the error with which the last principal's id is rejected. */
    async function rejectionOf(principals) {
      const { id } = resolvePrincipals('AksCluster "aks"', ["admins"], principals).at(-1);
      // An Output has no public way to observe a failure, and each of its promises rejects.
      const settled = await Promise.allSettled([id.promise(), id.isKnown, id.isSecret, id.allResources()]);
      assert.ok(settled[0].reason instanceof InvalidInputError);
      return settled[0].reason.message;
    }

    it("and must be a GUID", async () => {
      assert.match(await rejectionOf([output("hpc-admins")]), /admins\.0\.id = "hpc-admins"\n.*GUID/);
      assert.match(await rejectionOf([output(undefined)]), /admins\.0\.id\n.*GUID/);
    });

    it("and must not repeat another entry's", async () => {
      assert.match(await rejectionOf([ADMIN, output(ADMIN.id.toUpperCase())]), /admins\.1\.id.*\n.*Entry 0/);
    });

    it("and is not shown if it is a secret", async () => {
      assert.doesNotMatch(await rejectionOf([output(pulumi.secret("not-for-the-log"))]), /not-for-the-log/);
    });
  });
});

describe("the name of a principal", () => {
  it("can be added to a plain entry, which then keeps its role assignment when the id becomes an Output", async () => {
    assert.deepEqual(await assignmentsFor([ADMIN]), { [`vault-reader-${ADMIN.id}`]: [] });
    assert.deepEqual(await assignmentsFor([{ ...ADMIN, name: "hpc" }]), {
      "vault-reader-hpc": [`vault-reader-${ADMIN.id}`],
    });
    assert.deepEqual(Object.keys(await assignmentsFor([output(ADMIN.id, { name: "hpc" })])), ["vault-reader-hpc"]);
  });

  it("can be added to an Output entry that was keyed by its type", async () => {
    assert.deepEqual(await assignmentsFor([output(ADMIN.id, { name: "hpc" })]), {
      "vault-reader-hpc": ["vault-reader-group"],
    });
  });

  it("never gives an entry an alias for what could be another entry's role assignment", async () => {
    const named = output(OTHER_ID, { name: "hpc" });
    for (const other of [output(ADMIN.id), output(ADMIN.id, { name: "ml" }), { ...ADMIN, name: "group" }])
      assert.deepEqual((await assignmentsFor([other, named]))["vault-reader-hpc"], []);
  });

  it("must be valid and unique", () => {
    const pathsFor = (...readers) => pathsOf(errorsOf(() => createVault(readers)));
    assert.deepEqual(pathsFor({ ...ADMIN, name: "hpc::admins" }), ["readers.0.name"]);
    assert.deepEqual(pathsFor({ ...ADMIN, name: "hpc" }, output(OTHER_ID, { name: "hpc" })), ["readers.1.name"]);
    assert.deepEqual(pathsFor(ADMIN, output(OTHER_ID, { name: ADMIN.id })), ["readers.1.name"]);
    assert.deepEqual(pathsFor({ ...ADMIN, name: "group" }, output(OTHER_ID)), ["readers.1.name"]);
    assert.deepEqual(pathsFor(output(ADMIN.id, { name: pulumi.output("hpc") })), ["readers.0.name"]);
  });
});
