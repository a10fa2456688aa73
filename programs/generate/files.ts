import { join } from "node:path";
import { format, resolveConfig } from "prettier";
import { PACKAGE_ROOT } from "../offline/project";
import { argumentSchemas } from "./argument-schemas";
import { configurationReference } from "./configuration-reference";
import { monitoringFiles } from "./monitoring-files";
import { ruleCatalogue } from "./rule-catalogue";
import { stackFileSchema } from "./stack-file-schema";

/** The committed files that are derived from the source, by their path in the package. */
export async function generatedFiles(): Promise<Record<string, string>> {
  const { allComponents, platform } = argumentSchemas();
  const files = {
    "components/validation/args.schema.json": JSON.stringify(allComponents, null, 2),
    "programs/environments/stack.schema.json": JSON.stringify(stackFileSchema(platform), null, 2),
    "docs/reference/rules.md": ruleCatalogue(),
    "docs/reference/configuration.md": configurationReference(platform),
    ...monitoringFiles(),
  };
  const formatted = Object.entries(files).map(async ([path, content]) => {
    const filepath = join(PACKAGE_ROOT, path);
    return [path, await format(content, { ...(await resolveConfig(filepath)), filepath })] as const;
  });
  return Object.fromEntries(await Promise.all(formatted));
}
