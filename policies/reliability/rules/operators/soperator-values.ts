import type { StackRule } from "../../../engine/rule";
import { chartNameOf, HELM_KINDS, isReleaseOf, OPERATORS, seesWholeCluster } from "../../../reading/operators";

export const soperatorValues: StackRule = {
  id: "soperator-values",
  level: "mandatory",
  severity: "high",
  reason:
    "Soperator's chart fails to install a ServiceMonitor without the Prometheus CRDs, its webhook blocks every " +
    "change without a certificate, and it watches either one namespace or all.",
  fix: 'Turn serviceMonitor off unless Prometheus is installed, keep certManager on, and watch "*" or one namespace.',
  kinds: HELM_KINDS,
  *checkAmong(release, inventory) {
    if (!isReleaseOf(release, OPERATORS.soperator)) return;
    const values = release.props.at("values");
    const certificates = values.at("certManager.enabled");
    const monitor = values.at("serviceMonitor.enabled");
    const watched = values.at("controllerManager.manager.env.slurmOperatorWatchNamespaces");
    if (certificates.isOff)
      yield certificates.violation("The webhook would be off, but the API server would still call it.");
    if (watched.matches(/[, ]/)) yield watched.violation("Soperator reads this list as the name of one namespace.");
    const hasPrometheus = inventory
      .all(...HELM_KINDS)
      .some((other) => /prometheus|victoria-metrics/.test(chartNameOf(other) ?? ""));
    if (monitor.isNotOff && !hasPrometheus && seesWholeCluster(inventory))
      yield monitor.violation("Nothing installs the Prometheus CRDs.");
  },
};
