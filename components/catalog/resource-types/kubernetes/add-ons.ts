// The custom resources of NVIDIA's Network Operator, Fluid and cert-manager.
import { interrupts, on, safe } from "../consequences";
import type { Rows } from "../row";

export const NEW_NODES_ONLY = safe("Running nodes keep their driver. Only new nodes get this one.");

export const ADD_ON_TYPES = {
  NicPolicy: {
    token: "kubernetes:mellanox.com/v1alpha1:NicClusterPolicy",
    onDelete: interrupts("The InfiniBand driver is unloaded from every node that has it."),
    fields: [on(["spec.ofedDriver"], NEW_NODES_ONLY)],
  },

  Dataset: {
    token: "kubernetes:data.fluid.io/v1alpha1:Dataset",
    onDelete: interrupts("The cache is emptied, and the pods that mount it restart. The source data stays."),
  },
  AlluxioRuntime: {
    token: "kubernetes:data.fluid.io/v1alpha1:AlluxioRuntime",
    onDelete: interrupts("The cache's pods stop, so jobs can no longer read through it. The source data stays."),
  },
  DataLoad: {
    token: "kubernetes:data.fluid.io/v1alpha1:DataLoad",
    onDelete: safe("Prefetching stops. What is already cached stays, and the rest is cached when it is first read."),
  },

  Issuer: {
    token: "kubernetes:cert-manager.io/v1:Issuer",
    internal: true,
    onDelete: safe("The certificates that it issued stay valid until they expire, but are not renewed."),
  },
  Certificate: {
    token: "kubernetes:cert-manager.io/v1:Certificate",
    internal: true,
    onDelete: safe("The certificate stays in its Secret and is valid until it expires, but is not renewed."),
  },
} as const satisfies Rows;
