import { compareText, own, required } from "../../components/util/collections";
import type { Schema } from "../../components/validation/schema";
import { description, linkedType, linksWithinPage, markOptional, memberList, type Links } from "./api-entries";
import type { Declaration, Member } from "./declarations";
import { anchorOf, code, paragraphs } from "./markdown";
import { stackKeys, withDescendants } from "./stack-keys";
import { referencePage } from "./template";

const CONFIGURATION = "configuration.md";
const PLATFORM_ARGS = "SlurmPlatformArgs";
const TOP_LEVEL_KEYS = `the [top-level keys](${CONFIGURATION}) of a stack file`;

type ByName = Readonly<Record<string, Declaration>>;

/** Where an interface's fields are listed, if not in the interface's own entry. */
interface Listing {
  readonly type: Declaration;
  readonly href: string;
  /** Completes "Its fields are ...". */
  readonly phrase: string;
}

/** The page that describes everything that `azure-slurm` exports. */
export function componentReference(exports: readonly Declaration[], platform: Schema): string {
  const byName = Object.fromEntries(exports.map((declaration) => [declaration.name, declaration]));
  const components = exports.filter(({ args }) => args !== undefined);
  const inComponents = argumentListings(components, byName);
  const listings = [...stackFileListings(platform, byName), ...inComponents];
  const links = linksWithinPage(exports);
  for (const { type, href } of inComponents) links.set(type.name, href);

  const sections = components.map((component) => {
    const args = required(byName, component.args ?? "");
    const text = componentSection(component, argumentsText(args, inComponents, links), links);
    return [`component ${component.name}`, text] as const;
  });
  const entries = exports
    .filter((declaration) => !components.includes(declaration) && !listingOf(declaration, inComponents))
    .sort((a, b) => compareText(a.name, b.name))
    .map((declaration) => {
      const isArguments = components.some(({ args }) => args === declaration.name);
      return { ...declaration, text: entry(declaration, isArguments ? [] : listings, links) };
    });
  const group = (heading: string, ...kinds: Declaration["kind"][]): string =>
    entries
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ name, text }) => paragraphs(`${heading} ${code(name)}`, text))
      .join("\n\n");
  return referencePage("components.md", {
    ...Object.fromEntries(sections),
    "functions and errors": group("###", "function", "class", "constant"),
    interfaces: group("####", "interface", "alias"),
    enums: group("####", "enum"),
  });
}

/** The interfaces whose fields the configuration page lists as nested keys. */
function stackFileListings(platform: Schema, byName: ByName): Listing[] {
  return stackKeys(platform).flatMap((top) =>
    withDescendants(top)
      .filter(({ children }) => children.length > 0)
      .map(({ interface: name = "", entryPath }) => {
        const type = own(byName, name);
        if (!type) throw new Error(`Export ${name}, the type of ${entryPath}, from components/index.ts.`);
        const href = `${CONFIGURATION}#${anchorOf(top.path)}`;
        return { type, href, phrase: `the keys of [${code(entryPath)}](${href}) in a stack file` };
      }),
  );
}

/** The interfaces that are the arguments of a single component. One that several share has an entry of its own. */
function argumentListings(components: readonly Declaration[], byName: ByName): Listing[] {
  return components
    .filter(({ args }) => components.filter((other) => other.args === args).length === 1)
    .map(({ name, args = "" }) => {
      const type = required(byName, args);
      if (args === PLATFORM_ARGS) return { type, href: CONFIGURATION, phrase: TOP_LEVEL_KEYS };
      const href = `#${anchorOf(name)}`;
      return { type, href, phrase: `the arguments of [${code(name)}](${href})` };
    });
}

function listingOf(type: Declaration, listings: readonly Listing[]): Listing | undefined {
  return listings.find((listing) => listing.type === type);
}

function componentSection({ name, doc, members }: Declaration, args: string, links: Links): string {
  const outputs = members.length > 0 ? `**Outputs**\n\n${memberList(members, links, markOptional)}` : undefined;
  return paragraphs(`### ${code(name)}`, doc, args, outputs);
}

function argumentsText(args: Declaration, inComponents: readonly Listing[], links: Links): string {
  if (!listingOf(args, inComponents)) return `**Arguments:** see ${linkedType(args.name, links)}.`;
  const title = `**Arguments** (${code(args.name)})`;
  return args.name === PLATFORM_ARGS ? `${title} are ${TOP_LEVEL_KEYS}.` : paragraphs(title, fieldList(args, links));
}

function fieldList({ members }: Declaration, links: Links): string {
  const requiredFirst = members.toSorted((a, b) => Number(a.isOptional) - Number(b.isOptional));
  return memberList(requiredFirst, links, ({ isOptional }) => (isOptional ? undefined : "**required**"));
}

/** The text for an export. An interface whose fields are listed elsewhere links there. */
function entry(declaration: Declaration, listings: readonly Listing[], links: Links): string {
  const { kind, doc, members } = declaration;
  if (kind !== "interface") return description(declaration, links);
  const same = listingOf(declaration, listings);
  if (same) {
    const inputs = members.filter(({ type }) => type.includes("pulumi.Input"));
    const outputs = inputs.length > 0 ? ` A program may pass an Output for ${namesOf(inputs)}.` : "";
    return `${doc} Its fields are ${same.phrase}.${outputs}`;
  }
  const derived = listings.find(({ type }) => members.every(({ node }) => type.members.some((m) => m.node === node)));
  if (derived) return `${doc} It has ${namesOf(members)}, as described among ${derived.phrase}.`;
  return paragraphs(doc, fieldList(declaration, links));
}

function namesOf(members: readonly Member[]): string {
  return new Intl.ListFormat("en-GB").format(members.map(({ name }) => code(name)));
}
