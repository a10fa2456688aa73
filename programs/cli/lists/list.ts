import { GLOBAL } from "../../../components/catalog/regions";
import { isOfType, TOKENS } from "../../../components/catalog/resource-types";
import type { RecordedResource } from "../../offline/recording";
import { textAt, type Properties } from "../../offline/values";
import { PROVIDER_LOCATION } from "../../platform/project-layout";

/** The part of a plan that the lists are made from, with its secrets masked. */
export interface ListedStack {
  readonly resources: readonly RecordedResource[];
  readonly config: Properties;
}

/** What a list lacks, as a sentence that says why. */
export interface Gap {
  readonly unknown: string;
}

export interface ListedImage {
  source: string;
  /** Where the mirror must have it. It is null for an image that is pulled from its source. */
  destination: string | null;
}

/** Its source and destination are repositories: the URL of a Helm repository, or an `oci://` path. */
export interface ListedChart extends ListedImage {
  name: string;
  version: string;
}

export interface MirrorList {
  images: ListedImage[];
  charts: ListedChart[];
  unknown: string[];
}

/** Who connects: AKS's nodes and their pods, the machine that runs Pulumi, or the CycleCloud server. */
export type Client = "nodes" | "pulumi" | "cyclecloud";

export interface ListedHost {
  /** A name or an address. A leading `*` stands for any subdomain. */
  host: string;
  /** All are TCP ports. */
  port: number;
  from: Client;
  /** Whether it has a private address, so that only a firewall inside the network sees the connection. */
  private: boolean;
  reason: string;
}

export interface FirewallList {
  hosts: ListedHost[];
  unknown: string[];
}

export function isGap(entry: unknown): entry is Gap {
  return typeof entry === "object" && entry !== null && "unknown" in entry;
}

/** Separates what is known from the sentences about what is not. */
export function separate<T>(entries: readonly (T | Gap)[]): { known: T[]; unknown: string[] } {
  return {
    known: entries.filter((entry): entry is T => !isGap(entry)),
    unknown: [...new Set(entries.filter(isGap).map(({ unknown }) => unknown))],
  };
}

/** The resources of a type, in any of its API versions. */
export function resourcesOf({ resources }: ListedStack, token: string): RecordedResource[] {
  return resources.filter((resource) => isOfType(resource, token));
}

/** The region of the cluster, or else of the stack's other Azure resources. */
export function locationOf(stack: ListedStack): string | undefined {
  const inAzure = stack.resources.filter(({ type }) => type.startsWith("azure-native:"));
  const locations = [...resourcesOf(stack, TOKENS.ManagedCluster), ...inAzure].map(({ inputs }) =>
    textAt(inputs, "location"),
  );
  return [...locations, textAt(stack.config, PROVIDER_LOCATION)].find(
    (location) => location !== undefined && location !== GLOBAL && /^[\w ]+$/.test(location),
  );
}
