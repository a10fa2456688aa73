import { listManagedClusterUserCredentialsOutput } from "@pulumi/azure-native/containerservice";
import * as pulumi from "@pulumi/pulumi";
import { parse, stringify } from "yaml";
import { AKS } from "../../catalog/aks";
import { cloudOf } from "../../catalog/clouds";
import { LoginMode } from "./args";
import type { PoolScope } from "./pools";

interface Kubeconfig {
  clusters?: { cluster: { server: string; "certificate-authority-data": string } }[];
}

interface Login {
  readonly mode: LoginMode;
  readonly tenantId: string;
  readonly location: string;
}

export function fetchKubeconfig(
  cluster: PoolScope,
  login: { [Key in keyof Login]: pulumi.Input<Login[Key]> },
  parent: pulumi.Resource,
): pulumi.Output<string> {
  const { kubeconfigs } = listManagedClusterUserCredentialsOutput({ ...cluster, format: "exec" }, { parent });
  return pulumi.output({ kubeconfigs, name: cluster.resourceName, login }).apply((known) => {
    const fromAks = Buffer.from(known.kubeconfigs[0]?.value ?? "", "base64").toString();
    return unattendedKubeconfig(fromAks, known.name, known.login);
  });
}

/** Rewrites the kubeconfig that AKS returns, whose device-code login would wait for a browser. */
function unattendedKubeconfig(fromAks: string, name: string, { mode, tenantId, location }: Login): string {
  const cluster = (parse(fromAks) as Kubeconfig | null)?.clusters?.[0]?.cluster;
  if (!cluster) throw new Error(`AKS returned a kubeconfig for "${name}" that contains no cluster.`);
  const tenant =
    mode === LoginMode.ServicePrincipal ? ["--tenant-id", tenantId, "--environment", cloudOf(location).loginName] : [];
  const exec = {
    apiVersion: "client.authentication.k8s.io/v1beta1",
    command: "kubelogin",
    args: ["get-token", "--login", mode, "--server-id", AKS.serverApplicationId, ...tenant],
    installHint: "Install kubelogin with `az aks install-cli`.",
  };
  return stringify({
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name, cluster }],
    users: [{ name, user: { exec } }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    "current-context": name,
  });
}
