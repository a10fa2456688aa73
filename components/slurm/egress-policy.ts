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
 * An NFS server trusts whichever user id a client sends, so a user who can reach one has root access to every share.
 * The kubelet mounts the shares from the node's network, so the pods need no connection of their own.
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
      // In Cilium, an ipBlock never matches a pod or a node.
      { to: [{ namespaceSelector: {} }] },
      // DNS may be served from the node itself.
      { ports: PROTOCOLS.map((protocol) => ({ protocol, port: 53 })) },
      {
        to: [{ ipBlock: { cidr: "0.0.0.0/0", except: [...AZURE_HOST_ADDRESSES, ...storage] } }],
        ports: portsExcept(FILE_SERVER_PORTS),
      },
      // The private endpoints of Key Vault and Blob storage are in these ranges too.
      // A rule with no peers would allow every destination, so it is left out when there are no ranges.
      ...(storage.length > 0
        ? [{ to: storage.map((cidr) => ({ ipBlock: { cidr } })), ports: [{ protocol: "TCP", port: 443 }] }]
        : []),
    ],
  };
  const metadata = { name: `${args.name}-users`, namespace: args.namespace };
  return [new NetworkPolicy(`${name}-users`, { metadata, spec }, options)];
}

/** A NetworkPolicy can only allow, so this returns the ranges between the blocked ports, which must be ascending. */
function portsExcept(blocked: readonly number[]): Port[] {
  const ranges = [0, ...blocked]
    .map((before, index) => ({ port: before + 1, endPort: (blocked[index] ?? 65_536) - 1 }))
    .filter(({ port, endPort }) => port <= endPort);
  return PROTOCOLS.flatMap((protocol) => ranges.map((range) => ({ protocol, ...range })));
}
