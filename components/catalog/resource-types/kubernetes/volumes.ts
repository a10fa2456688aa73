// Volumes, their claims, and what provisions them.
import { inOurs, shrinks } from "../conditions";
import {
  below,
  IN_PLACE,
  interrupts,
  losesData,
  on,
  refused,
  safe,
  UNKNOWN_FIELD,
  WAIVE_IF_UNUSED,
  where,
} from "../consequences";
import type { Rows } from "../row";
import { NAME_AND_NAMESPACE } from "./identity";

/** The sources of a PersistentVolume that can be used on AKS. Each is immutable. */
const VOLUME_SOURCES = ["azureDisk", "azureFile", "csi", "fc", "flexVolume", "hostPath", "iscsi", "local", "nfs"];

const HELD_BY_PODS = refused(
  "The update would hang: Kubernetes keeps a volume and its claim while a pod uses them, and a drain stops no pod.",
  "Undo the change, or declare what is to be mounted under a new name, and remove the old one.",
);
const CHANGES_ENCRYPTION = refused(
  HELD_BY_PODS.reason,
  "Undo the change of encryptNfs, or rebuild the cluster around its data with retainData and adopt.",
);
const LOSES_VOLUME = "If no job or user needs its files any more, waive this change.";

export const VOLUME_TYPES = {
  Volume: {
    token: "kubernetes:core/v1:PersistentVolume",
    replaceOnChanges: ["metadata.name", ...below("spec", VOLUME_SOURCES)],
    onDelete: interrupts(
      "The pods that use the volume must stop before Kubernetes deletes it. The files stay.",
      LOSES_VOLUME,
    ),
    onReplace: HELD_BY_PODS,
    deletionCases: [
      where(
        "spec.persistentVolumeReclaimPolicy",
        (policy) => policy === "Delete",
        losesData("The volume's reclaim policy is Delete, so its storage can be deleted with it."),
      ),
    ],
    fields: [
      on(
        ["spec.mountOptions"],
        refused(
          "Nodes that already have the share mounted keep the old mount options.",
          "Waive this change, then restart the login nodes and the workers.",
        ),
      ),
      on(["spec.csi.volumeAttributes.encryptInTransit"], CHANGES_ENCRYPTION, inOurs),
      on(
        ["spec.persistentVolumeReclaimPolicy"],
        safe("The storage now outlives its claim."),
        (_, next) => next === "Retain",
      ),
      on(["spec.capacity"], IN_PLACE),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  Claim: {
    token: "kubernetes:core/v1:PersistentVolumeClaim",
    replaceOnChanges: [
      ...NAME_AND_NAMESPACE,
      ...below("spec", ["storageClassName", "accessModes", "volumeName", "selector"]),
    ],
    onDelete: interrupts("The pods that use the claim must stop before Kubernetes deletes it.", LOSES_VOLUME),
    onReplace: HELD_BY_PODS,
    deletionCases: [
      where(
        "spec.volumeName",
        (name) => name === undefined,
        losesData("A dynamically provisioned volume is deleted with its claim, unless its StorageClass retains it."),
      ),
    ],
    fields: [
      on(
        ["spec.resources.requests.storage"],
        refused("A volume cannot shrink.", "Undo the change, or copy the files to a new claim."),
        shrinks,
      ),
      on(["spec.resources.requests.storage"], safe("The volume is expanded in place, if its class allows that.")),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  StorageClass: {
    token: "kubernetes:storage.k8s.io/v1:StorageClass",
    replaceOnChanges: ["metadata.name", "provisioner", "parameters"],
    onDelete: safe("Existing volumes of the class stay, and keep working."),
    fields: [
      on(
        ["parameters"],
        refused(
          "Existing volumes keep the parameters that they were created with.",
          "If the parameters are meant only for new volumes, waive this change.",
        ),
      ),
      on(["allowVolumeExpansion", "mountOptions", "allowedTopologies"], safe("Existing volumes stay as they are.")),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  CsiDriver: {
    token: "kubernetes:storage.k8s.io/v1:CSIDriver",
    onDelete: interrupts("The driver's volumes can no longer be mounted or unmounted.", WAIVE_IF_UNUSED),
    otherFields: UNKNOWN_FIELD,
  },
} as const satisfies Rows;
