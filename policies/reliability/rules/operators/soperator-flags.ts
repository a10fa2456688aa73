import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { envValue, installationsOf, operatorContainer, OPERATORS } from "../../../reading/operators";
import { role } from "../../../reading/slurm";

/** Each feature of a SlurmCluster that needs a flag: as a Helm value, and as the operator's environment variable. */
const FLAGS = [
  { path: "accounting.mariadbOperator.enabled", value: "isMariadbCrdInstalled", variable: "IS_MARIADB_CRD_INSTALLED" },
  { path: "exporter.enabled", value: "isPrometheusCrdInstalled", variable: "IS_PROMETHEUS_CRD_INSTALLED" },
];

export const soperatorFlags: StackRule = {
  id: "soperator-flags",
  level: "mandatory",
  severity: "high",
  reason: "Soperator silently skips its database and its exporter unless a flag says that their CRDs are installed.",
  fix: 'Set isMariadbCrdInstalled or isPrometheusCrdInstalled to "true" in Soperator\'s values.',
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const installations = installationsOf(OPERATORS.soperator, inventory);
    for (const { path, value, variable } of FLAGS) {
      const lacksFlag = (installation: Resource): boolean => {
        const container = operatorContainer(installation);
        const flag = container
          ? envValue(container.at("env"), variable)
          : installation.props.at("values.controllerManager.manager.env").member(value);
        return flag.isNot("true");
      };
      const enabled = role(cluster, path);
      if (enabled.isOn && installations.length > 0 && installations.every(lacksFlag))
        yield enabled.violation(`Soperator runs without ${value}.`);
    }
  },
};
