import { KUBERNETES } from "../../../../components/catalog/versions";
import { isOlder } from "../../../../components/util/versions";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";

export const aksVersion: ResourceRule = {
  id: "aks-version",
  level: "mandatory",
  severity: "medium",
  reason: "AKS no longer creates or patches old Kubernetes versions, and NFS over TLS needs 1.33.",
  fix: "Choose a supported version.",
  covers: ["Azure.AKS.Version", "Azure.AKS.PoolVersion"],
  kinds: POOL_KINDS,
  *check(resource) {
    if (!resource.props.at("supportPlan").isNot("AKSLongTermSupport")) return;
    for (const version of [
      resource.props.at("kubernetesVersion"),
      ...poolsOf(resource).map((pool) => pool.at("orchestratorVersion")),
    ]) {
      if (isOlder(version.text(), `1.${KUBERNETES.oldestMinor}`))
        yield version.violation(`This is older than 1.${KUBERNETES.oldestMinor}.`);
    }
  },
};
