import { typeChainInUrn } from "../../values";

/** Whether `SlurmPlatform` declares a resource, so that advice can name the keys of a stack file. */
export function belongsToPlatform({ urn }: { urn: string }): boolean {
  return typeChainInUrn(urn).split("$").includes("azure-slurm:index:SlurmPlatform");
}
