import type { Alias as SdkAlias, Resource, ResourceTransformation } from "@pulumi/pulumi";
import { cached, isRecord } from "../../../components/util/collections";
import type { Alias } from "./engine";

/**
 * Azure's SDK gives a resource an alias for each API version, often fifty, and Pulumi's SDK resolves each through
 * several Outputs. That is a quarter of a plan's time. So one stand-in alias passes through the SDK in place of the list.
 */
export class VersionAliases {
  private readonly standInsByList = new Map<string, string>();
  private readonly typesByStandIn = new Map<string | undefined, readonly string[]>();

  readonly withhold: ResourceTransformation = ({ resource, props, opts }) => {
    // A stack transformation of the program's runs after this one, and must see the real aliases.
    if (lastTransformationOf(resource) !== this.withhold) return undefined;
    const aliases = opts.aliases ?? [];
    // Azure's SDK appends its aliases. Taking only those at the end keeps the order.
    const kept = aliases.slice(0, aliases.findLastIndex((alias) => !isVersionAlias(alias)) + 1);
    const types = aliases
      .slice(kept.length)
      .filter(isVersionAlias)
      .map(({ type }) => type);
    if (types.length === 0) return undefined;
    const type = cached(this.standInsByList, types.join(), () => `azure-slurm:versions:${this.standInsByList.size}`);
    this.typesByStandIn.set(type, types);
    return { props, opts: { ...opts, aliases: [...kept, { type }] } };
  };

  restore(aliases: readonly Alias[]): Alias[] {
    return aliases.flatMap((alias): Alias[] => {
      if (typeof alias === "string") return [alias];
      return this.typesByStandIn.get(alias.type)?.map((type) => ({ ...alias, type })) ?? [alias];
    });
  }
}

/** The SDK's typings leave this list out. With an SDK that lacks it, no alias is withheld, and a plan is only slower. */
function lastTransformationOf(resource: Resource): ResourceTransformation | undefined {
  return (resource as { __transformations?: ResourceTransformation[] }).__transformations?.at(-1);
}

/** The aliases that Azure's SDK adds name only a type, as plain text. */
function isVersionAlias(alias: unknown): alias is SdkAlias & { type: string } {
  if (!isRecord(alias) || Object.keys(alias).join() !== "type") return false;
  return typeof alias.type === "string" && alias.type.startsWith("azure-native:");
}
