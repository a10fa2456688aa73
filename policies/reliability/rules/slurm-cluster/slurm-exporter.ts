import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

export const slurmExporter: ResourceRule = {
  id: "slurm-exporter",
  level: "mandatory",
  severity: "medium",
  reason:
    "Soperator does not deploy the metrics exporter when the deprecated exporter.exporter.image is set, and has no " +
    "default for the exporter's image or ServiceAccount.",
  fix: "In slurmNodes.exporter, set exporterContainer.image and serviceAccountName, and omit exporter.image.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const exporter = role(cluster, "exporter");
    if (!exporter.at("enabled").isOn) return;
    if (exporter.at("exporter.image").isSet)
      yield exporter.at("exporter.image").violation("Setting this deprecated field disables the exporter.");
    for (const field of [exporter.at("exporterContainer.image"), exporter.at("serviceAccountName")])
      if (field.isEmpty) yield field.violation("This field is required when the exporter is enabled.");
  },
};
