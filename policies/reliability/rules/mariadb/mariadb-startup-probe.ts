import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

const OPERATOR_DEFAULTS = { initialDelaySeconds: 20, periodSeconds: 10, failureThreshold: 3 };
const MIN_SECONDS = 300;

export const mariadbStartupProbe: ResourceRule = {
  id: "mariadb-startup-probe",
  level: "advisory",
  severity: "high",
  reason:
    "The default startup probe gives MariaDB less than a minute. When a Galera state snapshot transfer (SST) takes " +
    "longer, the kubelet restarts the container, and the transfer never finishes.",
  fix: "Raise startupProbe.failureThreshold, for example to 360, which allows an hour.",
  kinds: [Kind.MariaDb],
  *check({ props }) {
    const probe = props.at("spec.startupProbe");
    const setting = (key: keyof typeof OPERATOR_DEFAULTS): number => probe.at(key).number(OPERATOR_DEFAULTS[key]);
    const seconds = setting("initialDelaySeconds") + setting("periodSeconds") * setting("failureThreshold");
    if (props.at("spec.galera.enabled").isOn && seconds < MIN_SECONDS)
      yield probe
        .at("failureThreshold")
        .violation(`The startup probe restarts MariaDB unless it starts within ${seconds} seconds.`);
  },
};
