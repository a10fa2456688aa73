// The baseline for a plan: so many role assignments and empty components under Pulumi's mocks, with no dependency or rule.

// `plan` does the same, in programs/offline/child.ts.
Error.stackTraceLimit = 0;

const { ComponentResource, runtime } = require("@pulumi/pulumi");

// The SDK's work grows with a type's outputs. A role assignment has 17, and prod's resources have 14 on average.
const { RoleAssignment } = require("@pulumi/azure-native/authorization");

const [count, components, flag] = process.argv.slice(2);
/** `plan` spares the SDK the aliases that Azure's SDK adds. With the flag, so does this program. */
const dropAliases = ({ props, opts }) => ({ props, opts: { ...opts, aliases: [] } });
const options = flag === "--without-aliases" ? { transformations: [dropAliases] } : {};

let registered = 0;
const mocks = {
  newResource: ({ type, name, inputs }) => {
    if (type !== "pulumi:pulumi:Stack") registered++;
    return { id: name, state: inputs };
  },
  call: () => ({}),
};
process.once("beforeExit", () => console.log(registered));

runtime.setMocks(mocks, "bare", "bare", true).then(() =>
  runtime.runInPulumiStack(async () => {
    for (let index = 0; index < Number(components); index++)
      new ComponentResource("bare:index:Empty", `empty-${index}`);
    for (let index = 0; index < Number(count); index++) {
      const inputs = { scope: "scope", principalId: "principal", roleDefinitionId: "role" };
      new RoleAssignment(`resource-${index}`, inputs, options);
    }
  }),
);
