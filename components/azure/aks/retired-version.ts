import { getManagedCluster } from "@pulumi/azure-native/containerservice";
import * as pulumi from "@pulumi/pulumi";
import { isRetired, OLDEST_CREATED_MINOR } from "../../catalog/aks";
import type { PoolScope } from "./pools";

/**
 * Returns the version, but fails if AKS has retired it and the cluster does not exist yet, which only Azure can tell.
 */
export function creatableVersion(
  version: string,
  cluster: PoolScope,
  parent: pulumi.Resource | undefined,
): pulumi.Input<string> {
  if (!isRetired(version)) return version;
  return pulumi.output(cluster).apply(async (names) => {
    // Any other error would also fail the cluster's own request, and is reported there.
    const isNew = await getManagedCluster(names, { parent }).then(
      () => false,
      (error: unknown) => /Resource(Group)?NotFound/.test(String(error)),
    );
    if (!isNew) return version;
    const fix = `Set the control plane's version to "1.${OLDEST_CREATED_MINOR}" or later.`;
    throw new pulumi.ResourceError(`AKS no longer creates clusters with Kubernetes ${version}. ${fix}`, parent, true);
  });
}
