// A user's setting replaces the line that the cluster generates, and so can turn off a limit that is declared.
import { enforcesLimits, findKey, itemsOf } from "../../catalog/slurm-conf";
import { invalid, type ValidationError } from "../../validation/errors";
import { warningIf, type Warning } from "../../validation/warnings";
import type { SlurmSettings } from "../args";
import { findSetting, type FoundSetting } from "../find-setting";
import type { QosArgs } from "../limits/args";
import { hasAllocations, usesQos } from "../limits/settings";
import type { AccountArgs, UsersAndAccountsArgs } from "../users/args";

type Cluster = SlurmSettings & UsersAndAccountsArgs;

interface Override {
  readonly key: string;
  readonly turnsOff: (value: string) => boolean;
  readonly message: string;
  /** Whether the cluster declares a QOS, an allocation or a license that this defeats. */
  readonly isError: boolean;
  /** Whether it declares an account's share or cap that this defeats. Released stacks with both must still deploy. */
  readonly isWarning?: boolean;
}

function overrides(cluster: Cluster): Override[] {
  const anyAccount = (key: keyof AccountArgs): boolean =>
    Object.values(cluster.accounts ?? {}).some((account) => account[key] !== undefined);
  const anyQos = (key: keyof QosArgs): boolean =>
    Object.values(cluster.qos ?? {}).some((qos) => qos[key] !== undefined);
  const lacks = (value: string, ...items: string[]): boolean => !items.some((item) => findKey(itemsOf(value), item));
  return [
    {
      key: "AccountingStorageEnforce",
      turnsOff: (value) => !enforcesLimits(value),
      message: "Without limits here, Slurm enforces no limit of a QOS or an account. Add it, or remove this setting.",
      isError: usesQos(cluster) || hasAllocations(cluster),
      isWarning: anyAccount("maxCpus") || anyAccount("maxGpus"),
    },
    {
      key: "AccountingStorageEnforce",
      turnsOff: (value) => lacks(value, "qos", "all"),
      message: "Without qos here, every user may choose any QOS. Add it, or remove this setting.",
      isError: usesQos(cluster),
    },
    {
      key: "AccountingStorageTRES",
      turnsOff: (value) => lacks(value, "gres/gpu"),
      message: "Without gres/gpu here, Slurm counts no GPUs, and so enforces no limit on them. Add it.",
      isError: hasAllocations(cluster) || anyQos("maxGpusPerUser"),
      isWarning: anyAccount("maxGpus"),
    },
    {
      key: "PriorityType",
      turnsOff: (value) => !value.endsWith("multifactor"),
      message: "Only priority/multifactor counts gpuHours, fairShare and the priority of a QOS. Remove this setting.",
      isError: hasAllocations(cluster) || anyQos("priority"),
      isWarning: anyAccount("fairShare"),
    },
    {
      key: "PriorityUsageResetPeriod",
      turnsOff: (value) => value.toUpperCase() === "NOW",
      message: "This clears the used GPU hours at each reload. Choose a period, or NONE.",
      isError: hasAllocations(cluster),
    },
    {
      key: "Licenses",
      turnsOff: () => true,
      message: "This would replace the declared licenses. Move its entries there.",
      isError: Object.keys(cluster.licenses ?? {}).length > 0,
    },
  ];
}

function overridesInUse(cluster: Cluster): (Override & FoundSetting)[] {
  return overrides(cluster).flatMap((override) => {
    const setting = findSetting(cluster, override.key);
    return setting && override.turnsOff(setting.value) ? [{ ...override, ...setting }] : [];
  });
}

export function overrideErrors(cluster: Cluster): ValidationError[] {
  return overridesInUse(cluster)
    .filter(({ isError }) => isError)
    .map(({ path, value, message }) => invalid(path, value, message));
}

export function overrideWarnings(cluster: Cluster): Warning[] {
  const halfLife = findSetting(cluster, "PriorityDecayHalfLife");
  const decays = halfLife !== undefined && hasAllocations(cluster) && /[1-9]/.test(halfLife.value);
  const exceedsHours = "With this, used GPU hours fade, so an account can use more than its gpuHours in a year.";
  return [
    ...overridesInUse(cluster).flatMap(({ isWarning = false, path, message }) =>
      warningIf(isWarning, "limit-turned-off", path, message),
    ),
    ...warningIf(decays, "gpu-hours-decay", halfLife?.path ?? [], exceedsHours),
  ];
}
