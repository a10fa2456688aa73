import type * as pulumi from "@pulumi/pulumi";
import { OPERATOR_KEYS, OPERATORS, type OperatorKey } from "../catalog/operators";
import { dependingOn, type Options } from "../common/options";
import { PLATFORM_OPERATORS } from "./operators";
import type { PlatformSettings } from "./settings";

export interface InstalledOperators {
  /** What a resource that uses these operators must depend on. An operator that is not needed adds nothing. */
  awaited(...keys: readonly OperatorKey[]): pulumi.Resource[];
}

/** Installs each operator that the settings need and the cluster lacks: once, and after its prerequisites. */
export function installOperators(name: string, settings: PlatformSettings, options: Options): InstalledOperators {
  const preinstalled: readonly OperatorKey[] = settings.existing.cluster?.installed ?? [];
  const resources = new Map<OperatorKey, pulumi.Resource[]>();

  function install(key: OperatorKey): pulumi.Resource[] {
    const { suffix, isNeeded, create } = PLATFORM_OPERATORS[key];
    if (!isNeeded(settings)) return [];
    const { requires = [], after = [] } = OPERATORS[key];
    const prerequisites = awaited(...requires, ...after);
    // An operator that the cluster already has works only once its prerequisites do.
    if (preinstalled.includes(key)) return prerequisites;
    return [create(`${name}-${suffix}`, settings, dependingOn(options, ...prerequisites))];
  }

  function awaited(...keys: readonly OperatorKey[]): pulumi.Resource[] {
    return keys.flatMap((key) => {
      const found = resources.get(key) ?? install(key);
      resources.set(key, found);
      return found;
    });
  }

  awaited(...OPERATOR_KEYS);
  return { awaited };
}
