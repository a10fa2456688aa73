import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

/** Each wrong place, as the end of a path without its list positions, and the right one. */
const MISPLACED: [kinds: readonly string[], path: RegExp, message: string][] = [
  [
    CLICKHOUSE_KINDS,
    /serviceTemplates\.spec\.securityContext$/,
    "A security context does nothing on a Service; it belongs in a pod template.",
  ],
  [
    CLICKHOUSE_KINDS,
    /podTemplates\.spec\.securityContext\.(capabilities|allowPrivilegeEscalation|readOnlyRootFilesystem|privileged)$/,
    "This belongs in a container's security context.",
  ],
  [
    CLICKHOUSE_KINDS,
    /volumeClaimTemplates\.spec\.(reclaimPolicy|provisioner)$/,
    "This belongs beside the template's spec.",
  ],
  [[Kind.Keeper], /clusters\.secret$/, "Keeper has no inter-server secret."],
  [
    [Kind.SlurmCluster, Kind.NodeSet],
    /(slurm\w+|sshd|munge|rest|container|mariadbOperator)\.resources\.(requests|limits)$/,
    "Soperator takes cpu and memory directly under resources.",
  ],
  [
    [Kind.NodeSet],
    /volumes\.(spool|jail)\.(volumeClaimTemplateSpec|volumeSourceName)$/,
    "A NodeSet takes a plain volume source here.",
  ],
  [[Kind.Dataset], /\.options\.encryptOptions$/, "This belongs beside options."],
  [[Kind.AlluxioRuntime], /^spec(\.master|\.worker)?\.tolerations$/, "Tolerations belong on the Dataset."],
];

export const misplacedField: ResourceRule = {
  id: "misplaced-field",
  level: "mandatory",
  severity: "medium",
  reason: "A field in the wrong place is dropped or ignored, and what it was meant to do does not happen.",
  fix: "Move it, or remove it.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet, ...CLICKHOUSE_KINDS, Kind.Dataset, Kind.AlluxioRuntime],
  *check({ kind, props }) {
    const places = MISPLACED.filter(([kinds]) => kinds.includes(kind));
    for (const field of props
      .at("spec")
      .descendants()
      .filter(({ isSet }) => isSet)) {
      const path = field.path.filter((step) => typeof step === "string").join(".");
      for (const [, pattern, message] of places)
        if (typeof field.path.at(-1) === "string" && pattern.test(path)) yield field.violation(message);
    }
  },
};
