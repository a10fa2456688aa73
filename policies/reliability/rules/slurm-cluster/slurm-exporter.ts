import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const slurmExporter: ResourceRule = {
  id: "slurm-exporter",
  level: "mandatory",
  severity: "medium",
  reason:
    "Soperator skips the exporter when its deprecated image field is set, and has no default for its image or account.",
  fix: "Set exporterContainer.image and serviceAccountName, and leave exporter.exporter.image out.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const exporter = role(cluster, "exporter");
    if (!exporter.at("enabled").isOn) return;
    if (exporter.at("exporter.image").isSet)
      yield exporter.at("exporter.image").violation("This turns the exporter off.");
    for (const field of [exporter.at("exporterContainer.image"), exporter.at("serviceAccountName")])
      if (field.isEmpty) yield field.violation("The exporter needs this.");
  },
};
