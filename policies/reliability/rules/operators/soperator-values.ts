import type { StackRule } from "../../../engine/rule";
import { chartNameOf, HELM_KINDS, isReleaseOf, OPERATORS, seesWholeCluster } from "../../../reading/operators";

export const soperatorValues: StackRule = {
  id: "soperator-values",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator's chart fails without Prometheus's definitions, blocks every change without its certificate, and watches one namespace or all.",
  fix: 'Turn serviceMonitor off unless Prometheus is there, keep certManager on, and watch "*" or one namespace.',
  kinds: HELM_KINDS,
  *checkAmong(release, inventory) {
    if (!isReleaseOf(release, OPERATORS.soperator)) return;
    const values = release.props.at("values");
    const [certificates, monitor] = [values.at("certManager.enabled"), values.at("serviceMonitor.enabled")];
    const watched = values.at("controllerManager.manager.env.slurmOperatorWatchNamespaces");
    if (certificates.isOff) yield certificates.violation("The webhook would be off, and still be asked.");
    if (watched.matches(/[, ]/)) yield watched.violation("This is read as one namespace.");
    const hasPrometheus = inventory
      .all(...HELM_KINDS)
      .some((other) => /prometheus|victoria-metrics/.test(chartNameOf(other) ?? ""));
    if (monitor.isNotOff && !hasPrometheus && seesWholeCluster(inventory))
      yield monitor.violation("Nothing installs Prometheus's definitions.");
  },
};
