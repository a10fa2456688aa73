import { CustomResource } from "@pulumi/kubernetes/apiextensions";
import type * as pulumi from "@pulumi/pulumi";
import type { Options } from "./options";

/** The VM size, node count and zones of a node pool. */
export interface PoolShape {
  /** The Azure VM size of the nodes, such as `Standard_D8ds_v5`. */
  vmSize: string;
  /** The number of nodes in the pool. */
  nodes: number;
  /** The availability zones that the nodes are spread over, such as `[1, 2, 3]`. Default: none. */
  zones?: number[];
}

/** The Kubernetes nodes on which pods are scheduled. */
export interface NodePlacement {
  /** The labels that select the nodes, such as `{ agentpool: services }`. */
  nodeSelector: pulumi.Input<Record<string, string>>;
  /** The taints of the nodes, which the pods will tolerate, each as `key=value:effect`. Default: none. */
  taints?: string[];
  /**
   * The VM size and node count of the node pool. They are used to reject a database that does not fit. Default: none,
   * so the fit is not checked.
   */
  pool?: PoolShape;
}

/** One key of a Kubernetes Secret in the same namespace. */
export interface SecretKeyRef {
  /** The Secret's name. */
  name: string;
  /** The key within the Secret, such as `password`. */
  key: string;
}

/** The Pod Security label of a namespace whose pods may be privileged. */
export const PRIVILEGED_PODS = { "pod-security.kubernetes.io/enforce": "privileged" };

export interface Scheduling {
  nodeSelector?: pulumi.Input<Record<string, string>>;
  tolerations?: { key: string; operator: "Exists" }[];
}

/** Converts a placement to the fields of a pod spec. */
export function scheduling(placement: NodePlacement | undefined): Scheduling {
  return {
    nodeSelector: placement?.nodeSelector,
    tolerations: placement?.taints?.map((taint) => ({ key: taint.replace(/[=:].*/, ""), operator: "Exists" })),
  };
}

/** Converts variables to a container's `env`. */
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
