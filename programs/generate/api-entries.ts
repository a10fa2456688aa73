// The Markdown that the pages of the components and of the rule API have in common.
import type { Declaration, Member } from "./declarations";
import { anchorOf, code, paragraphs } from "./markdown";

/** Where each exported type is described, by its name. */
export type Links = ReadonlyMap<string, string>;

export function linksWithinPage(declarations: readonly Declaration[]): Map<string, string> {
  return new Map(declarations.map(({ name }) => [name, `#${anchorOf(name)}`]));
}

/** A type as code, linked to the first exported type that it names. */
export function linkedType(type: string, links: Links): string {
  const target = type.match(/\w+/g)?.find((word) => links.has(word));
  return target === undefined ? code(type) : `[${code(type)}](${links.get(target) ?? ""})`;
}

/** A list of members. `noteOn` says how this kind of list marks a member, such as "required" or "optional". */
export function memberList(
  members: readonly Member[],
  links: Links,
  noteOn: (member: Member) => string | undefined,
): string {
  const items = members.map((member) => {
    const type = `${member.name.endsWith(")") ? "returns " : ""}${linkedType(member.type, links)}`;
    return `- ${code(member.name)} (${[type, noteOn(member)].filter(Boolean).join(", ")}): ${member.doc}`;
  });
  return items.join("\n");
}

export function markOptional({ isOptional }: Member): string | undefined {
  return isOptional ? "optional" : undefined;
}

/** An export's doc comment, with its signature, its definition or its members. */
export function description({ name, kind, doc, type, members }: Declaration, links: Links): string {
  if (kind === "enum")
    return paragraphs(doc, members.map((member) => `- ${code(`${name}.${member.name} = ${member.type}`)}`).join("\n"));
  const inSourceOrder = members.toSorted((a, b) => a.node.pos - b.node.pos);
  if (type === undefined) return paragraphs(doc, memberList(inSourceOrder, links, markOptional));
  if (kind === "function") return paragraphs(code(type), doc);
  return paragraphs(doc, `Type: ${linkedType(type, links)}`);
}
