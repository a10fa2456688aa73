import { sortedEntries } from "../../components/util/collections";
import { Kind } from "../../policies";
import { description, linksWithinPage } from "./api-entries";
import type { Declaration } from "./declarations";
import { code, paragraphs, table } from "./markdown";
import { referencePage } from "./template";

/** The page that describes everything that `azure-slurm/policies` exports. */
export function ruleApiReference(exports: readonly Declaration[]): string {
  const links = linksWithinPage(exports);
  const sections = exports.map(
    (exported) => [exported.name, paragraphs(`### ${code(exported.name)}`, description(exported, links))] as const,
  );
  const kinds = sortedEntries<string>(Kind).map(([name, kind]) => [code(`Kind.${name}`), code(kind)]);
  return referencePage("rule-api.md", {
    ...Object.fromEntries(sections),
    "table of kinds": table(["Constant", "Value"], kinds),
  });
}
