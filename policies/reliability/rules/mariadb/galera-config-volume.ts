import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const galeraConfigVolume: ResourceRule = {
  id: "galera-config-volume",
  level: "advisory",
  severity: "low",
  reason:
    "By default, mariadb-operator gives each Galera replica a second PersistentVolumeClaim of the default " +
    "StorageClass, whose disk may be in a different availability zone from the data.",
  fix: "Set galera.config.reuseStorageVolume to true when the MariaDB resource is created.",
  kinds: [Kind.MariaDb],
  *check({ props }) {
    const galera = props.at("spec.galera");
    const reuse = props.at("spec.galera.config.reuseStorageVolume");
    if (galera.at("enabled").isOn && reuse.isNotOn && galera.at("config.volumeClaimTemplate").isAbsent)
      yield reuse.violation("Galera's configuration is stored on a separate volume.");
  },
};
