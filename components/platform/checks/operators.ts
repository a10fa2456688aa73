import { NAME_LIMITS } from "../../catalog/names";
import { OPERATOR_KEYS, type OperatorKey } from "../../catalog/operators";
import { chartErrors, repositoryErrors } from "../../common/helm";
import { sortedEntries } from "../../util/collections";
import { prefixPaths, type Path } from "../../util/paths";
import { idErrors } from "../../validation/azure-ids";
import { errorIf, invalid, type ValidationError } from "../../validation/errors";
import { nameErrors } from "../../validation/names";
import { registryErrors } from "../../validation/registry";
import type { SlurmPlatformArgs } from "../args";
import { PLATFORM_OPERATORS } from "../operators";

/** The errors in `operators` and `mirror`, and in what `existing.cluster` says about operators. */
export function operatorErrors(args: SlurmPlatformArgs): ValidationError[] {
  const { operators = {}, mirror = {} } = args;
  return [
    ...sortedEntries({ ...operators }).flatMap(([key, chart]) => prefixPaths(["operators", key], chartErrors(chart))),
    ...(operators.clickhouse?.alsoServes ?? []).flatMap((name, index) =>
      nameErrors(["operators", "clickhouse", "alsoServes", index], name, NAME_LIMITS.cluster),
    ),
    ...repositoryErrors(mirror.charts, ["mirror", "charts"]),
    ...registryErrors(mirror.images, ["mirror", "images"]),
    ...idErrors(["mirror", "registryId"], mirror.registryId, "a container registry"),
    ...OPERATOR_KEYS.flatMap((key) => [...unusedSettingsErrors(key, args), ...namespaceErrors(key, args)]),
  ];
}

function unusedSettingsErrors(key: OperatorKey, args: SlurmPlatformArgs): ValidationError[] {
  const { path, value } = settingsOf(key, args);
  const message = `existing.cluster.installed lists ${key}, so the platform does not install it. Remove this setting.`;
  return errorIf(isPreinstalled(key, args) && value !== undefined, path, undefined, message);
}

function namespaceErrors(key: OperatorKey, args: SlurmPlatformArgs): ValidationError[] {
  const { namespaceKey } = PLATFORM_OPERATORS[key];
  const namespace = namespaceKey && args.existing?.cluster?.[namespaceKey];
  if (!namespaceKey || namespace === undefined) return [];
  const path = ["existing", "cluster", namespaceKey];
  if (isPreinstalled(key, args)) return nameErrors(path, namespace, NAME_LIMITS.label);
  const message = `This is only for an existing operator. Add ${key} to existing.cluster.installed, or remove this.`;
  return [invalid(path, namespace, message)];
}

function isPreinstalled(key: OperatorKey, { existing }: SlurmPlatformArgs): boolean {
  const installed: readonly OperatorKey[] = existing?.cluster?.installed ?? [];
  return installed.includes(key);
}

/** The Lustre driver has no Helm chart, and its settings have a top-level key. */
function settingsOf(key: OperatorKey, args: SlurmPlatformArgs): { path: Path; value: unknown } {
  if (key === "lustreDriver") return { path: [key], value: args[key] };
  return { path: ["operators", key], value: args.operators?.[key] };
}
