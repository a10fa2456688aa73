import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

/** The fields under `spec` that every cluster needs, each with a hint for the message. */
const REQUIRED = {
  "slurmNodes.controller.slurmctld.port": `The standard port is ${SOPERATOR.ports.slurmctld}.`,
  "slurmNodes.login.sshd.port": `The standard port is ${SOPERATOR.ports.ssh}.`,
  "slurmNodes.login.size": "Without it, the cluster has no login nodes.",
  "slurmNodes.login.sshRootPublicKeys": "An empty list is valid.",
  "sConfigController.node.size": "Without it, no sconfigcontroller pod writes the Slurm configuration.",
  "sConfigController.serviceAccountName": "Soperator does not create this ServiceAccount.",
};

const DEFAULTS_HINT =
  "Its defaults apply only when the object is present. Set at least one field, because {} breaks " +
  "server-side apply.";

/** The fields under `spec.slurmNodes` that are needed when the component that they belong to is enabled. */
const REQUIRED_WHEN_ENABLED = {
  "accounting.slurmdbdConfig": DEFAULTS_HINT,
  "accounting.slurmConfig": DEFAULTS_HINT,
  "rest.size": "Without it, no slurmrestd pod runs, so Slurm is never reconfigured.",
};

export const slurmNeededFields: ResourceRule = {
  id: "slurm-needed-fields",
  level: "mandatory",
  severity: "high",
  reason:
    "The SlurmCluster CRD marks these fields as optional, but Soperator has no defaults for them, and renders port " +
    "0, zero replicas or blank settings instead.",
  fix: "Set the field explicitly.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const isEnabled = (path: string): boolean => role(cluster, path.replace(/\..*/, ".enabled")).isOn;
    const required = [
      ...Object.entries(REQUIRED).map(([path, hint]) => ({ field: cluster.props.at(`spec.${path}`), hint })),
      ...Object.entries(REQUIRED_WHEN_ENABLED).flatMap(([path, hint]) =>
        isEnabled(path) ? { field: role(cluster, path), hint } : [],
      ),
    ];
    for (const { field, hint } of required) {
      // Soperator treats 0 as unset, but a cluster may have no login nodes on purpose.
      const isZero = field.raw === 0 && field.path.at(-2) !== "login";
      if (field.isAbsent || isZero) yield field.violation(`This required field is missing. ${hint}`);
    }
  },
};
