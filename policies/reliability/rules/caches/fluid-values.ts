import { FLUID } from "../../../../components/catalog/fluid";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { HELM_KINDS, isReleaseOf, OPERATORS } from "../../../reading/operators";

export const fluidValues: StackRule = {
  id: "fluid-values",
  level: "mandatory",
  severity: "high",
  reason:
    "With an invalid mount root Fluid silently uses one that its CSI plugin cannot see, and the plugin cannot start without the kubelet's kubeconfig.",
  fix: "Give an absolute mountRoot without dots, outside /var/lib/kubelet. On AKS, set csi.kubelet.kubeConfigFile to /var/lib/kubelet/kubeconfig.",
  kinds: HELM_KINDS,
  *checkAmong(release, inventory) {
    if (!isReleaseOf(release, OPERATORS.fluid)) return;
    const values = release.props.at("values");
    const [root, kubeconfig, namespace] = [
      values.at("runtime.mountRoot"),
      values.at("csi.kubelet.kubeConfigFile"),
      values.at("namespace"),
    ];
    if (root.isSet && !root.matches(FLUID.mountRoot)) yield root.violation("Fluid cannot use this mount root.");
    const isOnAks = inventory.all(Kind.ManagedCluster).length > 0;
    if (isOnAks && kubeconfig.isAbsent && values.at("csi.useNodeAuthorization").isNotOff)
      yield kubeconfig.violation("AKS has no kubeconfig at the chart's default path.");
    const target = namespace.text("fluid-system");
    if (target && release.props.at("namespace").isNot(target))
      yield namespace.violation("The chart installs into another namespace than the release's.");
  },
};
