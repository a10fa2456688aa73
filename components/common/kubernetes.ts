import { CustomResource } from "@pulumi/kubernetes/apiextensions";
import type * as pulumi from "@pulumi/pulumi";
import type { Options } from "./options";

/** Identical Azure VMs. */
export interface PoolShape {
  /** Their size. */
  vmSize: string;
  /** How many there are. */
  nodes: number;
  /** The availability zones that they are spread over. Default: none. */
  zones?: number[];
}

/** The nodes on which pods run. */
export interface NodePlacement {
  /** The labels that such a node has. */
  nodeSelector: pulumi.Input<Record<string, string>>;
  /** The taints that such a node has, each as `key=value:effect`. Default: none. */
  taints?: string[];
  /** What those nodes are, so that a database which they cannot hold is refused. Default: unchecked. */
  pool?: PoolShape;
}

/** One key of a Kubernetes Secret in the same namespace. */
export interface SecretKeyRef {
  /** The Secret's name. */
  name: string;
  /** The key within it. */
  key: string;
}

/** The label of a namespace whose pods may be privileged. */
export const PRIVILEGED_PODS = { "pod-security.kubernetes.io/enforce": "privileged" };

export interface Scheduling {
  nodeSelector?: pulumi.Input<Record<string, string>>;
  tolerations?: { key: string; operator: "Exists" }[];
}

/** A placement as the fields of a pod. */
export function scheduling(placement: NodePlacement | undefined): Scheduling {
  return {
    nodeSelector: placement?.nodeSelector,
    tolerations: placement?.taints?.map((taint) => ({ key: taint.replace(/[=:].*/, ""), operator: "Exists" })),
  };
}

/** Variables as a container's `env`. */
export function environment(variables: Readonly<Record<string, pulumi.Input<string>>>): EnvVar[] {
  return Object.entries(variables).map(([name, value]) => ({ name, value }));
}

export interface EnvVar {
  name: string;
  value: pulumi.Input<string>;
}

/** The annotations that make Pulumi wait. Without them a custom resource counts as ready at once. */
export function waitFor(expression: string, minutes: number): Record<string, string> {
  return { "pulumi.com/waitFor": expression, "pulumi.com/timeoutSeconds": String(minutes * 60) };
}

export interface Manifest<Spec> {
  apiVersion: string;
  kind: string;
  metadata: { name: pulumi.Input<string>; namespace?: pulumi.Input<string>; annotations?: Record<string, string> };
  spec: Spec;
}

export function createCustomResource(name: string, manifest: Manifest<object>, options: Options): pulumi.Resource {
  return new CustomResource(name, { ...manifest }, options);
}
