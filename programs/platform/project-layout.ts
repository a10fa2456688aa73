// Pulumi's conventions for a project's files. This loads no SDK, so the command line can use it too.

/** In the order in which Pulumi looks for them. */
export const PROJECT_FILES = ["Pulumi.json", "Pulumi.yaml", "Pulumi.yml"];

/** Holds the absolute path of the stack file, where that is not in its usual place. `plan` always sets it. */
export const STACK_FILE_VARIABLE = "AZURE_SLURM_STACK_FILE";

/** The config keys of the Azure provider's region and subscription. */
export const PROVIDER_LOCATION = "azure-native:location";
export const PROVIDER_SUBSCRIPTION = "azure-native:subscriptionId";

/** The directory of a project's stack files, relative to its Pulumi.yaml. Older projects name it in `config`. */
export function stackDirectoryOf({ stackConfigDir, config }: Record<string, unknown>): string {
  return [stackConfigDir, config].find((value) => typeof value === "string") ?? ".";
}

/** A config key with its namespace. */
export function qualified(key: string, project: string): string {
  return key.includes(":") ? key.replace(":config:", ":") : `${project}:${key}`;
}

/** A config key without its namespace, if that is the project's. */
export function unqualified(key: string, project: string): string {
  const full = qualified(key, project);
  return full.startsWith(`${project}:`) ? full.slice(project.length + 1) : full;
}

/** The settings that name a file, by a path that is relative to the stack file. */
export const FILE_KEYS: readonly string[] = ["usersFile", "pricesFile"];
