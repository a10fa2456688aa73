import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const galeraConfigVolume: ResourceRule = {
  id: "galera-config-volume",
  level: "advisory",
  severity: "low",
  reason:
    "Galera adds a small claim for each server on the default storage class, which may lie in another zone than the data.",
  fix: "Set galera.config.reuseStorageVolume to true when the server is created.",
  kinds: [Kind.MariaDb],
  *check({ props }) {
    const [galera, reuse] = [props.at("spec.galera"), props.at("spec.galera.config.reuseStorageVolume")];
    if (galera.at("enabled").isOn && reuse.isNotOn && galera.at("config.volumeClaimTemplate").isAbsent)
      yield reuse.violation("Galera gets a second volume.");
  },
};
