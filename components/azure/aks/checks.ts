import { plainTagErrors, scopeErrors } from "../../common/azure-scope";
import { principalErrors, type Principal } from "../../common/principals";
import { prefixPaths } from "../../util/paths";
import { idErrors } from "../../validation/azure-ids";
import { errorIf, type ValidationError } from "../../validation/errors";
import { combine, validation, type Validation } from "../../validation/validation";
import { zoneErrors } from "../../validation/zones";
import { clusterAddressErrors, podRangeErrors } from "./address-checks";
import type { AksClusterArgs, AksPoolsArgs, KubernetesSettings } from "./args";
import { placementGroupWarnings } from "./infiniband-checks";
import { fixedPoolErrors, poolPrefixErrors, workerPoolErrors } from "./pool-checks";
import { completeKubernetesSettings, hasPrivateApiServer } from "./settings";
import { clusterVersionErrors, clusterVersionWarnings } from "./version-checks";

type ClusterSettings = KubernetesSettings &
  Pick<AksClusterArgs, "name" | "admins" | "zones" | "workerPools" | "registryId">;

interface PoolsSettings extends Omit<AksPoolsArgs, "location" | "subnetId"> {
  /** The existing cluster's pod range, for a caller that knows it. */
  readonly podCidr?: string;
}

export function validateAksCluster(args: ClusterSettings): Validation {
  const { zones = [], workerPools = {} } = args;
  const settings = completeKubernetesSettings(args);
  const errors = [
    ...scopeErrors(args),
    ...prefixPaths(["admins"], adminErrors(args.admins)),
    ...clusterVersionErrors(settings),
    ...clusterAddressErrors(settings, workerPools),
    ...fixedPoolErrors(settings, "systemPool"),
    ...fixedPoolErrors(settings, "servicePool"),
    ...zoneErrors(zones),
    ...prefixPaths(["workerPools"], workerPoolErrors(workerPools, settings.version)),
    ...idErrors(["registryId"], args.registryId, "a container registry"),
  ];
  return validation(errors, () => [
    ...clusterVersionWarnings(settings),
    ...prefixPaths(["workerPools"], placementGroupWarnings(workerPools)),
  ]);
}

/** Also checks the arguments that a platform takes from its network. */
export function validateAksClusterArgs(args: AksClusterArgs): Validation {
  const locksNodesOut = !hasPrivateApiServer(args) && args.egressAddress === undefined;
  const message = "This is required with allowedIps, so that the nodes can reach the API server.";
  return combine([validateAksCluster(args), validation(errorIf(locksNodesOut, ["egressAddress"], undefined, message))]);
}

export function validateAksPools(args: PoolsSettings): Validation {
  const { zones = [], workerPools = {} } = args;
  const settings = completeKubernetesSettings(args);
  const prefixErrors = poolPrefixErrors(args.poolPrefix);
  // An invalid prefix would make every pool's name look too long.
  const prefix = prefixErrors.length > 0 ? "" : args.poolPrefix;
  const errors = [
    ...idErrors(["clusterId"], args.clusterId, "an AKS cluster"),
    ...prefixErrors,
    ...plainTagErrors(args),
    ...clusterVersionErrors(settings),
    ...(args.podCidr === undefined ? [] : podRangeErrors(settings, workerPools)),
    ...fixedPoolErrors(settings, "servicePool"),
    ...zoneErrors(zones),
    ...prefixPaths(["workerPools"], workerPoolErrors(workerPools, settings.version, prefix)),
  ];
  return validation(errors, () => prefixPaths(["workerPools"], placementGroupWarnings(workerPools)));
}

function adminErrors(admins: readonly Principal[]): ValidationError[] {
  const message =
    "The cluster has no local accounts, so nobody could sign in. Add the identity that runs Pulumi, or its group.";
  return [...errorIf(admins.length === 0, [], admins, message), ...principalErrors(admins)];
}
