import type * as pulumi from "@pulumi/pulumi";
import { channel } from "node:diagnostics_channel";
import type { VmSize } from "../catalog/vm-sizes";

/** What a component knows of a resource that its inputs do not say, for the summary of `azure-slurm plan`. */
export interface ResourceFacts {
  /** For an AKS node pool: whether Slurm's workers run on it, and its VM size with the user's `hardware`. */
  readonly pool?: { readonly runsJobs: boolean; readonly size: VmSize };
  /** For a PersistentVolume: the name of the share that it mounts. */
  readonly share?: string;
}

export interface PublishedFacts {
  readonly urn: string;
  readonly facts: ResourceFacts;
}

/** Carries `PublishedFacts` to the plan. Nothing listens during a deployment. */
export const FACTS_CHANNEL = channel("azure-slurm:resource-facts");

export function publishFacts(resource: pulumi.Resource, facts: ResourceFacts): void {
  if (!FACTS_CHANNEL.hasSubscribers) return;
  resource.urn.apply((urn) => FACTS_CHANNEL.publish({ urn, facts } satisfies PublishedFacts));
}
