import * as resources from "@pulumi/azure-native/resources";
import * as pulumi from "@pulumi/pulumi";
import type { Options } from "../../common/options";
import type { PoolProfile, PoolScope } from "./pools";

/** The pool is a parameter, because Azure would evaluate a tag such as "[x]" in the template itself. */
const TEMPLATE = {
  $schema: "https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#",
  contentVersion: "1.0.0.0",
  parameters: { name: { type: "string" }, pool: { type: "object" } },
  resources: [
    {
      type: "Microsoft.ContainerService/managedClusters/agentPools",
      apiVersion: "2025-09-01",
      name: "[parameters('name')]",
      properties: "[parameters('pool')]",
    },
  ],
};

/**
 * Manages the version of the pool that a cluster was created with. A cluster update cannot upgrade a single pool, and
 * an `AgentPool` cannot be created over an existing one. An ARM deployment can update the pool, and deleting the
 * deployment leaves the pool in place.
 */
export function manageInlinePool(name: string, profile: PoolProfile, cluster: PoolScope, options: Options): void {
  const { name: poolName, ...pool } = profile;
  const parameters = {
    name: { value: pulumi.interpolate`${cluster.resourceName}/${poolName}` },
    pool: { value: pool },
  };
  new resources.Deployment(
    name,
    {
      resourceGroupName: cluster.resourceGroupName,
      deploymentName: pulumi.interpolate`${cluster.resourceName}-${poolName}`,
      properties: { mode: resources.DeploymentMode.Incremental, template: TEMPLATE, parameters },
    },
    options,
  );
}
