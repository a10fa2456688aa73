import { compare } from "../../programs/offline/changes/compare";

/** A resource of a team's own program, as a saved plan holds it. */
export function declared(type, inputs = {}, { name = "test", parent = "", ...options } = {}) {
  return {
    urn: `urn:pulumi:test::test::${parent && `${parent}$`}${type}::${name}`,
    type,
    name,
    custom: true,
    inputs,
    protect: false,
    retainOnDelete: false,
    ignoreChanges: [],
    ...options,
  };
}

/** The option that makes a resource a child of one of this package's components. */
export const OURS = { parent: "azure-slurm:index:SlurmCluster" };

export const impactsOf = (before, after) => compare(before, after).map(({ impact }) => impact);
