import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

const OPERATOR_DEFAULTS = { initialDelaySeconds: 20, periodSeconds: 10, failureThreshold: 3 };
const MIN_SECONDS = 300;

export const mariadbStartupProbe: ResourceRule = {
  id: "mariadb-startup-probe",
  level: "advisory",
  severity: "high",
  reason:
    "By default a server has under a minute to start. A Galera state transfer that takes longer is killed, and starts over for ever.",
  fix: "Raise startupProbe.failureThreshold, such as to 360 for an hour.",
  kinds: [Kind.MariaDb],
  *check({ props }) {
    const probe = props.at("spec.startupProbe");
    const setting = (key: keyof typeof OPERATOR_DEFAULTS): number => probe.at(key).number(OPERATOR_DEFAULTS[key]);
    const seconds = setting("initialDelaySeconds") + setting("periodSeconds") * setting("failureThreshold");
    if (props.at("spec.galera.enabled").isOn && seconds < MIN_SECONDS)
      yield probe.at("failureThreshold").violation(`A server is killed unless it starts within ${seconds} seconds.`);
  },
};
