// What the platform program expects of its config. This loads no SDK, so the command line can use it too.
import type { Path } from "../../components/util/paths";
import { schemaOf } from "../../components/validation/args-schema";
import { schemaAt, type Schema } from "../../components/validation/schema";

/** The name in the platform program's Pulumi.yaml, which is the namespace of its keys. */
export const PLATFORM_PROJECT = "slurm-platform";

const SCHEMA = schemaOf("SlurmPlatform");

/** The schema of a setting. It has no type inside Helm values, and is undefined for an unknown key. */
export function settingAt(path: Path): Schema | undefined {
  return schemaAt(path, SCHEMA);
}

/** Whether the last key of a path is one that the platform defines, and not a name that the user chose. */
export function isDefinedKey(path: Path): boolean {
  return Object.hasOwn(settingAt(path.slice(0, -1))?.properties ?? {}, String(path.at(-1)));
}
