import * as authorization from "@pulumi/azure-native/authorization";
import * as managedidentity from "@pulumi/azure-native/managedidentity";
import * as core from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { WORKLOAD_IDENTITY } from "../catalog/databases";
import { placeIn, type AzureScope } from "./azure-scope";
import type { Options } from "./options";
import { after } from "./ordering";
import { PrincipalType } from "./principals";
import { grantRole } from "./roles";

/** The label of the pods that sign in to Azure. */
export const WORKLOAD_IDENTITY_LABEL = { [WORKLOAD_IDENTITY.podLabel]: "true" };

interface Workload {
  readonly namespace: pulumi.Input<string>;
  readonly serviceAccountName: string;
  readonly roleId: pulumi.Input<string>;
  readonly scope: pulumi.Input<string>;
}

/** An identity with one role, for one ServiceAccount. Returns its client id, once that can sign in with it. */
export function createWorkloadIdentity(
  name: string,
  args: AzureScope & { oidcIssuerUrl: pulumi.Input<string> },
  { namespace, serviceAccountName, roleId, scope }: Workload,
  options: Options,
): pulumi.Output<string> {
  const { subscriptionId } = authorization.getClientConfigOutput({ parent: options.parent });
  const resourceName = `id-${args.name}-${serviceAccountName}`;
  const identity = new managedidentity.UserAssignedIdentity(name, { ...placeIn(args), resourceName }, options);
  const principal = { id: identity.principalId, type: PrincipalType.ServicePrincipal };
  const grant = grantRole(name, principal, { roleId, scope, subscriptionId }, options);
  const trust = new managedidentity.FederatedIdentityCredential(
    name,
    {
      resourceGroupName: args.resourceGroupName,
      resourceName: after(resourceName, identity),
      federatedIdentityCredentialResourceName: "kubernetes",
      issuer: args.oidcIssuerUrl,
      subject: pulumi.interpolate`system:serviceaccount:${namespace}:${serviceAccountName}`,
      audiences: ["api://AzureADTokenExchange"],
    },
    options,
  );
  return after(identity.clientId, grant, trust);
}

/** Returns the name of the ServiceAccount whose pods act as the identity. */
export function createIdentityAccount(
  name: string,
  namespace: pulumi.Input<string>,
  { serviceAccountName, clientId }: { serviceAccountName: string; clientId: pulumi.Input<string> },
  options: Options,
): pulumi.Output<string> {
  const annotations = { [WORKLOAD_IDENTITY.clientIdAnnotation]: clientId };
  const metadata = { name: serviceAccountName, namespace, annotations };
  return after(serviceAccountName, new core.ServiceAccount(name, { metadata }, options));
}
