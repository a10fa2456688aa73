// The baseline for a plan: so many resources of one type under Pulumi's own mocks, with no component, dependency or rule.

// `plan` does the same, in programs/offline/child.ts.
Error.stackTraceLimit = 0;

const { runtime } = require("@pulumi/pulumi");

// The SDK's work grows with a type's outputs. A role assignment has 17, and prod's resources have 14 on average.
const { RoleAssignment } = require("@pulumi/azure-native/authorization");

const [count, flag] = process.argv.slice(2);
/** `plan` spares the SDK the aliases that Azure's SDK adds. With the flag, so does this program. */
const dropAliases = ({ props, opts }) => ({ props, opts: { ...opts, aliases: [] } });
const options = flag === "--without-aliases" ? { transformations: [dropAliases] } : {};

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
    for (let index = 0; index < Number(count); index++) {
      const inputs = { scope: "scope", principalId: "principal", roleDefinitionId: "role" };
      new RoleAssignment(`resource-${index}`, inputs, options);
    }
  }),
);
