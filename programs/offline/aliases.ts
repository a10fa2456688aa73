import type { RecordedResource } from "./recording";
import type { ResourceRequest } from "./sdk";
import { nameInUrn, STACK_TYPE, typeChainInUrn } from "./values";

/** The URNs that a resource may have had, as the engine derives them from its own aliases and its parent's. */
export function aliasesOf(
  request: ResourceRequest,
  parent: RecordedResource | undefined,
  urnOf: (typeChain: string, name: string) => string,
): string[] {
  const childUrn = (parentUrn: string | null | undefined, type: string, name: string): string => {
    const parentTypes = typeChainInUrn(parentUrn ?? "");
    return urnOf(parentTypes === "" || parentTypes === STACK_TYPE ? type : `${parentTypes}$${type}`, name);
  };

  const ownAliases = request.aliases.map((alias) => {
    if (typeof alias === "string") return alias;
    const { parent: parentUrn = parent?.urn, type = request.type, name = request.name } = alias;
    return childUrn(parentUrn, type, name);
  });
  if (!parent) return ownAliases;

  const identities = [
    request,
    ...ownAliases.map((urn) => ({ type: typeChainInUrn(urn).split("$").pop() ?? "", name: nameInUrn(urn) })),
  ];
  const inheritedAliases = parent.aliases.flatMap((parentAlias) =>
    identities.map(({ type, name }) => {
      // A name that starts with the parent's name is renamed along with the parent.
      const oldName = name.startsWith(parent.name) ? nameInUrn(parentAlias) + name.slice(parent.name.length) : name;
      return childUrn(parentAlias, type, oldName);
    }),
  );
  return [...ownAliases, ...inheritedAliases];
}
