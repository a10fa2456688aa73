import { SOPERATOR } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { role } from "../../../reading/slurm";

const NEEDED = {
  "slurmNodes.controller.slurmctld.port": `It should be ${SOPERATOR.ports.slurmctld}.`,
  "slurmNodes.login.sshd.port": `It should be ${SOPERATOR.ports.ssh}.`,
  "slurmNodes.login.size": "Without it there is no login node.",
  "slurmNodes.login.sshRootPublicKeys": "An empty list will do.",
  "sConfigController.node.size": "Without it nothing writes Slurm's configuration.",
  "sConfigController.serviceAccountName": "Soperator does not create this account.",
};
const NEEDED_BY_ROLE = {
  "accounting.slurmdbdConfig":
    "Its defaults apply only if it is present. Set one field: {} breaks server-side updates.",
  "accounting.slurmConfig": "Its defaults apply only if it is present. Set one field: {} breaks server-side updates.",
  "rest.size": "Without it no configuration is reloaded.",
};

export const slurmNeededFields: ResourceRule = {
  id: "slurm-needed-fields",
  level: "mandatory",
  severity: "high",
  reason:
    "The schema leaves these optional, and Soperator has no default for them: it renders port 0, no replicas, or blank settings.",
  fix: "Set the field.",
  kinds: [Kind.SlurmCluster],
  *check(cluster) {
    const isEnabled = (path: string): boolean => role(cluster, path.replace(/\..*/, ".enabled")).isOn;
    const needs = [
      ...Object.entries(NEEDED).map(([path, hint]) => ({ field: cluster.props.at(`spec.${path}`), hint })),
      ...Object.entries(NEEDED_BY_ROLE).flatMap(([path, hint]) =>
        isEnabled(path) ? { field: role(cluster, path), hint } : [],
      ),
    ];
    for (const { field, hint } of needs) {
      const isZero = field.raw === 0 && field.path.at(-2) !== "login";
      if (field.isAbsent || isZero) yield field.violation(`This is missing. ${hint}`);
    }
  },
};
