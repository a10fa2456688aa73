import { NetworkPolicy } from "@pulumi/kubernetes/networking/v1";
import type { input } from "@pulumi/kubernetes/types";
import type * as pulumi from "@pulumi/pulumi";
import { AZURE_HOST_ADDRESSES } from "../catalog/addresses";
import { FILE_SERVER_PORTS } from "../catalog/file-systems";
import { SOPERATOR } from "../catalog/soperator";
import type { Options } from "../common/options";
import { normalRanges } from "../util/cidr";
import type { SlurmClusterArgs } from "./args";

type Port = input.networking.v1.NetworkPolicyPort;

const PROTOCOLS = ["TCP", "UDP"];
const COMPONENT = "app.kubernetes.io/component";

/**
 * An NFS server believes whichever user id a client sends, so a user who can reach one is root on every share. The
 * kubelet mounts the shares from the node's network, and the pods need no connection of their own.
 */
export function restrictEgress(name: string, args: SlurmClusterArgs, options: Options): pulumi.Resource[] {
  if (args.isolation?.restrictEgress === false) return [];
  const storage = normalRanges(args.storageRanges ?? []);
  const components = [SOPERATOR.loginLabels[COMPONENT], SOPERATOR.workerLabels[COMPONENT]];
  const spec = {
    podSelector: {
      matchLabels: { "app.kubernetes.io/instance": args.name },
      matchExpressions: [{ key: COMPONENT, operator: "In", values: components }],
    },
    policyTypes: ["Egress"],
    egress: [
      // To Cilium, no address range includes a pod or a node.
      { to: [{ namespaceSelector: {} }] },
      // DNS may be served from the node itself.
      { ports: PROTOCOLS.map((protocol) => ({ protocol, port: 53 })) },
      {
        to: [{ ipBlock: { cidr: "0.0.0.0/0", except: [...AZURE_HOST_ADDRESSES, ...storage] } }],
        ports: portsExcept(FILE_SERVER_PORTS),
      },
      // The vault and Blob storage have their endpoints beside those of the shares. A rule without a peer would allow all.
      ...(storage.length > 0
        ? [{ to: storage.map((cidr) => ({ ipBlock: { cidr } })), ports: [{ protocol: "TCP", port: 443 }] }]
        : []),
    ],
  };
  const metadata = { name: `${args.name}-users`, namespace: args.namespace };
  return [new NetworkPolicy(`${name}-users`, { metadata, spec }, options)];
}

/** A policy can only allow, so these are the ranges between the blocked ports, which must be in ascending order. */
function portsExcept(blocked: readonly number[]): Port[] {
  const ranges = [0, ...blocked]
    .map((before, index) => ({ port: before + 1, endPort: (blocked[index] ?? 65_536) - 1 }))
    .filter(({ port, endPort }) => port <= endPort);
  return PROTOCOLS.flatMap((protocol) => ranges.map((range) => ({ protocol, ...range })));
}
