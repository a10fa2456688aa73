// The package re-exports this file whole, so everything here is public.
export { CertManager } from "./cert-manager";
export { FeatureDiscovery } from "./feature-discovery";
export { GpuOperator, type GpuOperatorArgs } from "./gpu-operator";
export { Kruise } from "./kruise";
export { NetworkOperator } from "./network-operator";
export { PrometheusCrds } from "./prometheus-crds";
export { Soperator, type SoperatorArgs } from "./soperator";
