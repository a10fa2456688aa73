import { WORKLOAD_IDENTITY } from "../../../../components/catalog/aks";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";

export const backupIdentity: StackRule = {
  id: "backup-identity",
  level: "advisory",
  severity: "high",
  reason:
    "Without a storage account key or a workload identity, a backup or restore authenticates to Blob Storage with " +
    "its node's identity, and fails unless that identity has access.",
  fix:
    `Set serviceAccountName to a ServiceAccount with the annotation ${WORKLOAD_IDENTITY.clientIdAnnotation}, and ` +
    `add the label ${WORKLOAD_IDENTITY.podLabel}: "true" to podMetadata.`,
  kinds: [Kind.PhysicalBackup, Kind.MariaDb],
  *checkAmong(resource, inventory) {
    const spec = resource.props.at("spec");
    const blob = spec.at(resource.kind === Kind.MariaDb ? "bootstrapFrom.azureBlob" : "storage.azureBlob");
    if (!blob.isSet || blob.at("storageAccountKey").exists) return;
    const label = (metadata: string): Field => spec.at(`${metadata}.labels`).member(WORKLOAD_IDENTITY.podLabel);
    if (label("podMetadata").isNotOn && label("inheritMetadata").isNotOn)
      yield label("podMetadata").violation("Without this label, the pod gets no workload identity token.");
    const name = spec.at("serviceAccountName");
    const annotations = inventory
      .referredTo(resource, Kind.ServiceAccount, name.text())
      ?.props.at("metadata.annotations");
    if (name.isAbsent || annotations?.member(WORKLOAD_IDENTITY.clientIdAnnotation).isAbsent)
      yield name.violation("The pod's ServiceAccount has no workload identity client ID.");
  },
};
