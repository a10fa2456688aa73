// The kinds that every Kubernetes cluster has.
import { isRecord } from "../../../util/collections";
import { OPERATOR_NAMESPACES } from "../../operators";
import { shrinks } from "../conditions";
import {
  below,
  DELETES_OLDER_SNAPSHOTS,
  DISK_CANNOT_SHRINK,
  interrupts,
  losesData,
  on,
  refused,
  RESTORE_INTO_NEW_DATABASE,
  safe,
  WAIVE_IF_UNUSED,
  where,
} from "../consequences";
import type { Rows } from "../row";
import { NAME_AND_NAMESPACE } from "./identity";
import { USER_RECORD_CHANGES } from "./user-records";

export const WAIVE_OR_HAND_OVER =
  "If nothing needs it any more, waive this change. To hand it over to another owner, " +
  "run `pulumi state delete` on it before you deploy, and then waive this change.";

const STOPS_PODS = interrupts("Its pods stop.", WAIVE_IF_UNUSED);
const REVOKES_PERMISSIONS = interrupts("Its subjects lose the permissions that it granted.", WAIVE_IF_UNUSED);
const STOPS_VALIDATING = safe("The API server stops enforcing the policy. Existing objects are not affected.");

/** The sources of a PersistentVolume that can be used on AKS. Each is immutable. */
const VOLUME_SOURCES = ["azureDisk", "azureFile", "csi", "fc", "flexVolume", "hostPath", "iscsi", "local", "nfs"];

const isOperatorNamespace = (name: unknown): boolean => OPERATOR_NAMESPACES.includes(String(name));
const areServiceAccounts = (subjects: unknown): boolean =>
  Array.isArray(subjects) && subjects.every((subject) => isRecord(subject) && subject.kind === "ServiceAccount");

export const BUILT_IN_TYPES = {
  Namespace: {
    token: "kubernetes:core/v1:Namespace",
    onDelete: losesData("Everything in the namespace is deleted with it, including its volume claims."),
    deletionCases: [
      where(
        "metadata.name",
        isOperatorNamespace,
        interrupts("The operator or driver in this namespace stops, whoever installed it.", WAIVE_OR_HAND_OVER),
      ),
    ],
    needsProtection: false,
  },
  CustomResourceDefinition: {
    token: "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition",
    onDelete: losesData("Deleting a CRD deletes every resource of its kind."),
    needsProtection: false,
  },
  ConfigMap: {
    token: "kubernetes:core/v1:ConfigMap",
    onDelete: safe(
      "It holds only configuration, and running pods keep their copy. A new pod that still refers to it cannot start.",
    ),
    fields: USER_RECORD_CHANGES,
  },
  Secret: {
    token: "kubernetes:core/v1:Secret",
    replaceOnChanges: [...NAME_AND_NAMESPACE, "type"],
    onDelete: interrupts("Pods that use the Secret can no longer start.", WAIVE_IF_UNUSED),
  },

  Service: {
    token: "kubernetes:core/v1:Service",
    replaceOnChanges: [...NAME_AND_NAMESPACE, "spec.clusterIP"],
    onDelete: interrupts("Connections through the Service break, and its IP address is released.", WAIVE_IF_UNUSED),
    deletionCases: [
      where("spec.type", (type) => type === "ExternalName", safe("It is only a DNS alias, and carries no traffic.")),
    ],
    fields: [
      on(["spec.loadBalancerSourceRanges"], safe("The new list applies to new connections. Open sessions continue.")),
    ],
  },
  NetworkPolicy: {
    token: "kubernetes:networking.k8s.io/v1:NetworkPolicy",
    onDelete: safe("No pod restarts. Only the remaining network policies apply to the pods that it selected."),
  },

  Volume: {
    token: "kubernetes:core/v1:PersistentVolume",
    replaceOnChanges: ["metadata.name", ...below("spec", VOLUME_SOURCES)],
    onDelete: interrupts("The pods that use the volume must stop before Kubernetes deletes it. The files stay."),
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
    ],
  },
  Claim: {
    token: "kubernetes:core/v1:PersistentVolumeClaim",
    replaceOnChanges: [
      ...NAME_AND_NAMESPACE,
      ...below("spec", ["storageClassName", "accessModes", "volumeName", "selector"]),
    ],
    onDelete: interrupts("The pods that use the claim must stop before Kubernetes deletes it."),
    deletionCases: [
      where(
        "spec.volumeName",
        (name) => name === undefined,
        losesData("A dynamically provisioned volume is deleted with its claim, unless its StorageClass retains it."),
      ),
    ],
    fields: [on(["spec.resources.requests.storage"], DISK_CANNOT_SHRINK, shrinks)],
  },
  StorageClass: {
    token: "kubernetes:storage.k8s.io/v1:StorageClass",
    replaceOnChanges: ["metadata.name", "provisioner", "parameters"],
    onDelete: safe("Existing volumes of the class stay, and keep working."),
    fields: [
      on(
        ["parameters"],
        refused("Existing disks keep the SKU that they were created with.", RESTORE_INTO_NEW_DATABASE),
      ),
    ],
  },
  CsiDriver: {
    token: "kubernetes:storage.k8s.io/v1:CSIDriver",
    onDelete: interrupts("The driver's volumes can no longer be mounted or unmounted."),
  },

  Pod: {
    token: "kubernetes:core/v1:Pod",
    // Pulumi replaces a pod for nearly every field of its spec, the image included.
    replaceOnChanges: [...NAME_AND_NAMESPACE, "spec"],
    onDelete: interrupts("The pod's containers stop.", WAIVE_IF_UNUSED),
  },
  Deployment: {
    token: "kubernetes:apps/v1:Deployment",
    replaceOnChanges: [...NAME_AND_NAMESPACE, "spec.selector"],
    onDelete: STOPS_PODS,
  },
  StatefulSet: {
    token: "kubernetes:apps/v1:StatefulSet",
    replaceOnChanges: [
      ...NAME_AND_NAMESPACE,
      ...below("spec", ["selector", "serviceName", "podManagementPolicy", "revisionHistoryLimit"]),
      "spec.volumeClaimTemplates",
    ],
    onDelete: interrupts("Its pods stop. Their volume claims stay.", WAIVE_IF_UNUSED),
    deletionCases: [
      where(
        "spec.persistentVolumeClaimRetentionPolicy.whenDeleted",
        (policy) => policy === "Delete",
        losesData("Its pods stop, and its retention policy deletes their volume claims."),
      ),
    ],
  },
  DaemonSet: {
    token: "kubernetes:apps/v1:DaemonSet",
    replaceOnChanges: [...NAME_AND_NAMESPACE, "spec.selector"],
    onDelete: interrupts("Its pods stop on every node, and new nodes start without them.", WAIVE_IF_UNUSED),
    fields: [
      on(
        ["spec.template.spec.initContainers.loader"],
        safe("The Lustre driver restarts, and mounts stay. A node that has Lustre mounted keeps its client version."),
      ),
    ],
  },
  Job: {
    token: "kubernetes:batch/v1:Job",
    replaceOnChanges: [...NAME_AND_NAMESPACE, ...below("spec", ["template", "selector", "completions", "parallelism"])],
    onDelete: safe("What the Kubernetes Job did is not undone. If it is replaced, it runs again."),
    fields: [
      on(
        ["spec.podFailurePolicy"],
        refused(
          "Kubernetes cannot change a Job's pod failure policy, and Pulumi does not replace the Job for it.",
          "Undo the change, or rename the Job.",
        ),
      ),
    ],
  },
  CronJob: {
    token: "kubernetes:batch/v1:CronJob",
    onDelete: safe("No more runs are scheduled. What earlier runs produced, such as snapshots or backups, stays."),
    fields: [
      on(
        below("spec.jobTemplate.spec.template.spec.containers.*.env", ["KEEP_HOURS", "KEEP_DAYS"]),
        DELETES_OLDER_SNAPSHOTS,
        shrinks,
      ),
    ],
  },
  PriorityClass: {
    token: "kubernetes:scheduling.k8s.io/v1:PriorityClass",
    internal: true,
    onDelete: safe("Running pods keep their priority."),
  },

  ServiceAccount: {
    token: "kubernetes:core/v1:ServiceAccount",
    onDelete: safe(
      "No pod stops. Pods that still use it lose their API access, and new ones that use it cannot start.",
    ),
  },
  Role: {
    token: "kubernetes:rbac.authorization.k8s.io/v1:Role",
    onDelete: safe("A Role grants nothing by itself. Only bindings that still refer to it lose their effect."),
  },
  RoleBinding: {
    token: "kubernetes:rbac.authorization.k8s.io/v1:RoleBinding",
    replaceOnChanges: [...NAME_AND_NAMESPACE, "roleRef"],
    onDelete: REVOKES_PERMISSIONS,
    deletionCases: [
      where(
        "subjects",
        areServiceAccounts,
        safe("No user loses access and no pod stops. Only its service accounts lose these permissions."),
      ),
    ],
  },
  ClusterRole: {
    token: "kubernetes:rbac.authorization.k8s.io/v1:ClusterRole",
    onDelete: interrupts("Every subject bound to the role, in any namespace, loses its permissions.", WAIVE_IF_UNUSED),
  },
  ClusterRoleBinding: {
    token: "kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding",
    replaceOnChanges: ["metadata.name", "roleRef"],
    onDelete: REVOKES_PERMISSIONS,
  },
  AdmissionPolicy: {
    token: "kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy",
    internal: true,
    onDelete: STOPS_VALIDATING,
  },
  AdmissionPolicyBinding: {
    token: "kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding",
    internal: true,
    onDelete: STOPS_VALIDATING,
  },
} as const satisfies Rows;
