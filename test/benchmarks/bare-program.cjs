// The baseline for a plan: so many resources of one type under Pulumi's own mocks, with no component, dependency or rule.

// This is the only setting of V8 or the SDK that `plan` changes, in programs/offline/child.ts.
Error.stackTraceLimit = 0;

const { runtime } = require("@pulumi/pulumi");

/** The SDK's work grows with a type's outputs. A file share has 34, a role assignment 17, and prod 14 on average. */
const TYPES = {
  "file shares": (name) => {
    const { FileShare } = require("@pulumi/azure-native/storage");
    return new FileShare(name, { resourceGroupName: "group", accountName: "account", shareQuota: 100 });
  },
  "role assignments": (name) => {
    const { RoleAssignment } = require("@pulumi/azure-native/authorization");
    return new RoleAssignment(name, { scope: "scope", principalId: "principal", roleDefinitionId: "role" });
  },
};
const [type, count] = process.argv.slice(2);

let registered = 0;
const mocks = {
  newResource: ({ name, inputs, custom }) => {
    if (custom) registered++;
    return { id: name, state: inputs };
  },
  call: () => ({}),
};
process.once("beforeExit", () => console.log(registered));

runtime.setMocks(mocks, "bare", "bare", true).then(() =>
  runtime.runInPulumiStack(async () => {
    for (let index = 0; index < Number(count); index++) TYPES[type](`resource-${index}`);
  }),
);
