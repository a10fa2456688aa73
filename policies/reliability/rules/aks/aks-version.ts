import { KUBERNETES } from "../../../../components/catalog/versions";
import { isOlder } from "../../../../components/util/versions";
import type { ResourceRule } from "../../../engine/rule";
import { POOL_KINDS, poolsOf } from "../../../reading/aks";

const OLDEST_VERSION = `1.${KUBERNETES.oldestMinor}`;

export const aksVersion: ResourceRule = {
  id: "aks-version",
  level: "mandatory",
  severity: "medium",
  reason:
    "AKS neither creates nor patches clusters on unsupported Kubernetes versions, and NFS encryption in transit " +
    "requires 1.33 or later.",
  fix: "Set kubernetesVersion and orchestratorVersion to a version that AKS supports.",
  covers: ["Azure.AKS.Version", "Azure.AKS.PoolVersion"],
  kinds: POOL_KINDS,
  *check(resource) {
    if (!resource.props.at("supportPlan").isNot("AKSLongTermSupport")) return;
    const poolVersions = poolsOf(resource).map((pool) => pool.at("orchestratorVersion"));
    for (const version of [resource.props.at("kubernetesVersion"), ...poolVersions]) {
      if (isOlder(version.text(), OLDEST_VERSION))
        yield version.violation(`This Kubernetes version is older than ${OLDEST_VERSION}.`);
    }
  },
};
