// Pods, and the built-in kinds that run them.
import { valueAt } from "../../../util/paths";
import { LUSTRE_DRIVER } from "../../lustre-driver";
import { inOurs, scalesIn, shrinks } from "../conditions";
import {
  below,
  DELETES_OLDER_SNAPSHOTS,
  IN_PLACE,
  interrupts,
  losesData,
  on,
  provided,
  refused,
  safe,
  UNKNOWN_FIELD,
  WAIVE_AT_QUIET_TIME,
  WAIVE_IF_UNUSED,
  where,
} from "../consequences";
import type { Case, Condition, Rows } from "../row";
import { NAME_AND_NAMESPACE } from "./identity";

const STOPS_PODS = interrupts("Its pods stop.", WAIVE_IF_UNUSED);
const RESTARTS_PODS = interrupts("Each pod stops before its replacement starts.", WAIVE_AT_QUIET_TIME);
const DELETES_CLAIMS = losesData("Its pods stop, and its retention policy deletes their volume claims.");
const ROLLOUT_SETTING = safe("This decides how later changes are rolled out.");
const CLAIM_RETENTION = "spec.persistentVolumeClaimRetentionPolicy";

const scalesToZero: Condition = (_, next) => next === 0;
const isRecreated: Condition = (_old, _next, { after }) => valueAt(after, "spec.strategy.type") === "Recreate";
const deletesSpareClaims: Condition = (old, next, context) =>
  scalesIn(old, next, context) && valueAt(context.after, `${CLAIM_RETENTION}.whenScaled`) === "Delete";

/** Our DaemonSets are the Lustre driver, and those that mount a node set's local disks. */
const mountsLocalDisks: Case["when"] = (daemonSet, { isOurs }) =>
  isOurs && valueAt(daemonSet, "metadata.namespace") !== LUSTRE_DRIVER.namespace;

export const WORKLOAD_TYPES = {
  Pod: {
    token: "kubernetes:core/v1:Pod",
    // Pulumi replaces a pod for nearly every field of its spec, the image included.
    replaceOnChanges: [...NAME_AND_NAMESPACE, "spec"],
    onDelete: interrupts("The pod's containers stop.", WAIVE_IF_UNUSED),
    fields: [
      on(
        ["metadata.labels"],
        interrupts("Services and network policies that select the pod by this label lose it.", WAIVE_IF_UNUSED),
        (old) => old !== undefined,
      ),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  Deployment: {
    token: "kubernetes:apps/v1:Deployment",
    replaceOnChanges: [...NAME_AND_NAMESPACE, "spec.selector"],
    onDelete: STOPS_PODS,
    fields: [
      on(["spec.replicas"], STOPS_PODS, scalesToZero),
      on(["spec.replicas"], safe("Pods start or stop, and at least one keeps running.")),
      on(["spec.template"], RESTARTS_PODS, isRecreated),
      on(["spec.template"], safe("The pods are replaced in a rolling update.")),
      on(
        below("spec", ["strategy", "minReadySeconds", "progressDeadlineSeconds", "revisionHistoryLimit"]),
        ROLLOUT_SETTING,
      ),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  StatefulSet: {
    token: "kubernetes:apps/v1:StatefulSet",
    replaceOnChanges: [
      ...NAME_AND_NAMESPACE,
      ...below("spec", ["selector", "serviceName", "podManagementPolicy", "revisionHistoryLimit"]),
      "spec.volumeClaimTemplates",
    ],
    onDelete: interrupts("Its pods stop. Their volume claims stay.", WAIVE_IF_UNUSED),
    deletionCases: [where(`${CLAIM_RETENTION}.whenDeleted`, (policy) => policy === "Delete", DELETES_CLAIMS)],
    fields: [
      on(["spec.replicas"], DELETES_CLAIMS, deletesSpareClaims),
      on(
        ["spec.replicas"],
        interrupts("The highest-numbered pods stop. Their volume claims stay.", WAIVE_IF_UNUSED),
        scalesIn,
      ),
      on(["spec.replicas"], safe("Pods are added.")),
      on(["spec.template"], RESTARTS_PODS),
      on(below("spec", ["updateStrategy", "minReadySeconds"]), ROLLOUT_SETTING),
    ],
    otherFields: UNKNOWN_FIELD,
  },
  DaemonSet: {
    token: "kubernetes:apps/v1:DaemonSet",
    replaceOnChanges: [...NAME_AND_NAMESPACE, "spec.selector"],
    onDelete: interrupts("Its pods stop on every node, and new nodes start without them.", WAIVE_IF_UNUSED),
    deletionCases: [
      provided(
        mountsLocalDisks,
        safe("Nodes keep their disks mounted. Changes to their workers are listed separately."),
      ),
    ],
    fields: [
      on(
        ["spec.template.spec.initContainers.loader"],
        safe("The Lustre driver restarts, and mounts stay. A node that has Lustre mounted keeps its client version."),
        inOurs,
      ),
      on(["spec.template"], safe("Its pods restart, and what they have mounted stays."), inOurs),
      on(["spec.template"], RESTARTS_PODS),
      on(below("spec", ["updateStrategy", "minReadySeconds", "revisionHistoryLimit"]), ROLLOUT_SETTING),
    ],
    otherFields: UNKNOWN_FIELD,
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
      on(
        below("spec", ["activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished", "podReplacementPolicy"]),
        IN_PLACE,
      ),
    ],
    otherFields: UNKNOWN_FIELD,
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
    otherFields: safe("This applies from the next run on."),
  },
} as const satisfies Rows;
