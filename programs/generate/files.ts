import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { PACKAGE_ROOT } from "../offline/project";
import { argumentSchemas } from "./argument-schemas";
import { componentReference } from "./component-reference";
import { configurationReference } from "./configuration-reference";
import { declarationsOf } from "./declarations";
import { monitoringFiles } from "./monitoring-files";
import { packManifests } from "./pack-manifests";
import { ruleApiReference } from "./rule-api-reference";
import { ruleCatalogue } from "./rule-catalogue";
import { loadProgram } from "./source";
import { stackFileSchema } from "./stack-file-schema";
import { vmSizeReference } from "./vm-size-reference";

/** The committed files that are derived from the source, by their path in the package. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const program = loadProgram();
  const { allComponents, platform } = argumentSchemas(program);
  const files = {
    "components/validation/args.schema.json": JSON.stringify(allComponents, null, 2),
    "programs/environments/stack.schema.json": JSON.stringify(stackFileSchema(platform), null, 2),
    "docs/reference/components.md": componentReference(declarationsOf(program, "components"), platform),
    "docs/reference/configuration.md": configurationReference(platform),
    "docs/reference/rule-api.md": ruleApiReference(declarationsOf(program, "policies")),
    "docs/reference/rules.md": ruleCatalogue(),
    "docs/reference/vm-sizes.md": vmSizeReference(),
    ...monitoringFiles(),
    ...packManifests(),
  };
  const formatted = Object.entries(files).map(async ([path, content]) => {
    const filepath = join(PACKAGE_ROOT, path);
    // A doc comment arrives as one long line, and the pages should be readable as text.
    const wrapping = path.endsWith(".md") && ({ proseWrap: "always" } as const);
    return [path, await format(content, { ...(await resolveConfig(filepath)), ...wrapping, filepath })] as const;
  });
  return Object.fromEntries(await Promise.all(formatted));
}
