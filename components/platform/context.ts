import type * as pulumi from "@pulumi/pulumi";
import type { Options } from "../common/options";
import type { Infrastructure } from "./infrastructure";
import type { InstalledOperators } from "./install-operators";
import type { PlatformSettings } from "./settings";

/** What the platform's components in Kubernetes are built on. */
export interface Context extends Infrastructure {
  readonly name: string;
  readonly settings: PlatformSettings;
  readonly namespace: pulumi.Output<string>;
  readonly operators: InstalledOperators;
  /** The options for Kubernetes resources. They have the cluster's provider, and so wait for the cluster. */
  readonly options: Options;
  /** The options for Azure resources, which need not wait for the cluster. */
  readonly azureOptions: Options;
}
