import type * as pulumi from "@pulumi/pulumi";
import type { AzureScope } from "../../../common/azure-scope";
import type { NodePlacement } from "../../../common/kubernetes";
import type { RegistryArgs } from "../../../common/mirror";
import type { ProtectionArgs } from "../../../common/options";
import type { Principal } from "../../../common/principals";

/** The arguments of `ManagedGrafana`. */
export interface ManagedGrafanaArgs extends AzureScope, ProtectionArgs, RegistryArgs {
  /**
   * The resource id of the Azure Monitor workspace that Grafana reads, such as the `workspaceId` output of
   * `ManagedPrometheus`.
   */
  workspaceId: pulumi.Input<string>;
  /** The users, groups and service principals that get the role Grafana Admin. */
  admins: Principal[];
  /** The existing Kubernetes namespace in which a Job imports the dashboards. */
  namespace: pulumi.Input<string>;
  /** The OIDC issuer URL of the Kubernetes cluster, with which the Job authenticates by workload identity. */
  oidcIssuerUrl: pulumi.Input<string>;
  /** The nodes on which the Job's pod runs. Default: any node without a taint. */
  placement?: NodePlacement;
}
