import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { WARNINGS, type WarningRow } from "../../components/catalog/warnings";
import { groupBy, required, sortedEntries } from "../../components/util/collections";
import type { Rule } from "../../policies";
import { PACKS } from "../../policies/packs";
import { CHANGE_RULES } from "../cli/policy/change-rules";
import { PACKAGE_ROOT } from "../offline/project";
import { code } from "./markdown";
import { referencePage } from "./template";

type Explanation = Pick<Rule, "reason" | "fix" | "covers">;

/** The page that lists every id that a report or a policy config can have. Its template names each subject. */
export function ruleCatalogue(): string {
  const warnings = sortedEntries<WarningRow>(WARNINGS).map(([id, row]) => item(id, row.kind ? [row.kind] : [], row));
  const changes = sortedEntries(CHANGE_RULES).map(([id, row]) => item(id, [], row));
  return referencePage("rules.md", {
    ...Object.fromEntries(Object.entries(PACKS).flatMap(([pack, rules]) => subjectParts(pack, rules))),
    warnings: warnings.join("\n"),
    changes: changes.join("\n"),
  });
}

/** A rule's subject is the folder of its file, which is named after its id. */
function subjectParts(pack: string, rules: readonly Rule[]): [string, string][] {
  const files = readdirSync(join(PACKAGE_ROOT, "policies", pack, "rules"), { recursive: true, encoding: "utf8" });
  const subjects = Object.fromEntries(files.map((file) => [basename(file), dirname(file)]));
  const groups = groupBy(rules, ({ id }) => required(subjects, `${id}.ts`));
  return [...groups].map(([subject, group]) => [`rules ${pack}/${subject}`, group.map(ruleItem).join("\n")]);
}

function ruleItem(rule: Rule): string {
  const marks = "check" in rule ? (rule.remediable ? ["remediates"] : []) : ["stack-level"];
  return item(rule.id, [rule.level, `${rule.severity} severity`, ...marks], rule);
}

function item(id: string, marks: readonly string[], { reason, fix, covers = [] }: Explanation): string {
  return [
    `- **${code(id)}**${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`,
    `  - Why: ${asText(reason)}`,
    `  - Fix: ${asText(fix)}`,
    ...(covers.length > 0 ? [`  - Covers: ${covers.map(code).join(", ")}`] : []),
  ].join("\n");
}

function asText(text: string): string {
  return text.replace(/[<*_]/g, "\\$&");
}
