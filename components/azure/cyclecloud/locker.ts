import * as managedidentity from "@pulumi/azure-native/managedidentity";
import type * as pulumi from "@pulumi/pulumi";
import { ROLES } from "../../catalog/azure-ids";
import { placeIn } from "../../common/azure-scope";
import { createBlobAccount } from "../../common/blob-account";
import type { Options } from "../../common/options";
import { after } from "../../common/ordering";
import { PrincipalType } from "../../common/principals";
import { grantRole } from "../../common/roles";
import { derivedAccountName } from "../../common/storage-account";
import type { CycleCloudServerArgs } from "./args";

export const LOCKER_CONTAINER = "cyclecloud";

export interface Locker {
  readonly accountId: pulumi.Output<string>;
  /** Resolves once the locker can be used. */
  readonly accountName: pulumi.Output<string>;
  /** The managed identity with which nodes read the locker. */
  readonly identityId: pulumi.Output<string>;
}

export function createLocker(
  name: string,
  args: CycleCloudServerArgs,
  subscriptionId: pulumi.Input<string>,
  options: Options,
): Locker {
  const accountName = derivedAccountName({ ...args, name: `cc-${args.name}` }, options.parent);
  const spec = { ...args, accountName, endpoint: args.lockerEndpoint, redundancy: args.zoneRedundant ? "ZRS" : "LRS" };
  const account = createBlobAccount(name, spec, options);
  const container = account.createContainer(name, LOCKER_CONTAINER);
  const identity = new managedidentity.UserAssignedIdentity(
    name,
    { ...placeIn(args), resourceName: `id-${args.name}-cyclecloud-nodes` },
    options,
  );
  // CycleCloud silently ignores the identity unless the role is assigned on the account itself.
  const grant = grantRole(
    name,
    { id: identity.principalId, type: PrincipalType.ServicePrincipal },
    { roleId: ROLES.storageBlobDataReader, scope: account.id, subscriptionId },
    options,
  );
  return {
    accountId: account.id,
    accountName: after(accountName, container, account.endpoint, grant),
    identityId: identity.id,
  };
}
