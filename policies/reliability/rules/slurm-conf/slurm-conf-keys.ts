import { findKey, PARTITION_KEYS, SLURM_CONF_KEYS } from "../../../../components/catalog/slurm-conf";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { partitionsOf, settingsIn } from "../../../reading/slurm";

export const slurmConfKeys: ResourceRule = {
  id: "slurm-conf-keys",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator copies these settings into slurm.conf unread, and one unknown key stops the controller and every command.",
  fix: "Spell the key as `man slurm.conf` does.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const custom = cluster.props.at("spec.customSlurmConfig");
    // What follows the first key of a line belongs to a node or a partition.
    for (const [, key = ""] of (custom.text() ?? "").matchAll(/^[ \t]*(\w+)=/gm))
      if (!findKey(SLURM_CONF_KEYS, key)) yield custom.violation(`Slurm 25.11 has no key ${key}.`);
    for (const config of partitionsOf(cluster).map((partition) => partition.at("config")))
      for (const key of settingsIn(config.text()).keys())
        if (!findKey(PARTITION_KEYS, key)) yield config.violation(`A partition has no key ${key}.`);
  },
};
