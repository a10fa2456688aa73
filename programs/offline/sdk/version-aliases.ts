import type { Alias as SdkAlias, ResourceTransformation } from "@pulumi/pulumi";
import { cached, isRecord } from "../../../components/util/collections";
import type { Alias } from "./engine";

/**
 * Azure's SDK gives a resource an alias for each API version, often fifty, and Pulumi's SDK resolves each through
 * several Outputs. That is a quarter of a plan's time. So one stand-in alias passes through the SDK in place of the list.
 */
export class VersionAliases {
  private readonly standInsByList = new Map<string, string>();
  private readonly typesByStandIn = new Map<string | undefined, readonly string[]>();

  readonly withhold: ResourceTransformation = ({ props, opts }) => {
    const { aliases = [] } = opts;
    const types = aliases.filter(isVersionAlias).map(({ type }) => type);
    if (types.length === 0) return undefined;
    const type = cached(this.standInsByList, types.join(), () => `azure-slurm:versions:${this.standInsByList.size}`);
    this.typesByStandIn.set(type, types);
    return { props, opts: { ...opts, aliases: [...aliases.filter((alias) => !isVersionAlias(alias)), { type }] } };
  };

  restore(aliases: readonly Alias[]): Alias[] {
    return aliases.flatMap((alias): Alias[] => {
      if (typeof alias === "string") return [alias];
      return this.typesByStandIn.get(alias.type)?.map((type) => ({ ...alias, type })) ?? [alias];
    });
  }
}

/** The aliases that Azure's SDK adds name only a type, as plain text. */
function isVersionAlias(alias: unknown): alias is SdkAlias & { type: string } {
  if (!isRecord(alias) || Object.keys(alias).join() !== "type") return false;
  return typeof alias.type === "string" && alias.type.startsWith("azure-native:");
}
