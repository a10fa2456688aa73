// What a network's fixed parts cost by the hour. Their traffic is billed by use.
import { AKS } from "../../../components/catalog/aks";
import { isRecord, own } from "../../../components/util/collections";
import { service, UnpricedError, type Billing, type Charge } from "./charge";
import { amountAt, knownAt, wordAt } from "./inputs";

export const TRAFFIC = { usage: "network traffic" };
export const PUBLIC_ADDRESS = service("Public IP addresses", "Address: Standard IPv4 Static Public IP");

const INCLUDED_BASTION_INSTANCES = 2;

/** An AKS cluster has at most one load balancer of each kind, which all its Services share. */
export function loadBalancer(kind: "public" | "internal"): Charge {
  const meter = "Load balancer: Standard Included LB Rules and Outbound Rules";
  return { ...service("Load balancers", meter, kind), isShared: true };
}

export function withTraffic(name: string, meter: string): Billing {
  return () => [service(name, meter), TRAFFIC];
}

export const billAddress: Billing = ({ inputs }) => {
  if (wordAt(inputs, "sku.tier", "Regional") !== "Regional")
    throw new UnpricedError("No price is known for a global address.");
  return [PUBLIC_ADDRESS];
};

export const billBastion: Billing = ({ inputs }) => {
  const sku = wordAt(inputs, "sku.name", "Standard");
  if (sku === "Developer") return [];
  const host = service("Bastion", `Bastion: ${sku} Gateway`, sku);
  const units = amountAt(inputs, "scaleUnits", INCLUDED_BASTION_INSTANCES) - INCLUDED_BASTION_INSTANCES;
  const additional = units > 0 ? [{ meter: `Bastion: ${sku} Additional Gateway`, units }] : [];
  return [{ ...host, parts: [...host.parts, ...additional] }, TRAFFIC];
};

/** What AKS creates for the Service whose type and annotations are at these paths. */
export function billService(typePath: string, annotationsPath: string): Billing {
  return ({ inputs }) => {
    if (knownAt(inputs, typePath) !== "LoadBalancer") return [];
    const annotations = knownAt(inputs, annotationsPath);
    const isInternal = isRecord(annotations) && own(annotations, AKS.internalLoadBalancerAnnotation) === "true";
    return [...(isInternal ? [loadBalancer("internal")] : [loadBalancer("public"), PUBLIC_ADDRESS]), TRAFFIC];
  };
}
