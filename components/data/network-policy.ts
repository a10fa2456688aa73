import { NetworkPolicy } from "@pulumi/kubernetes/networking/v1";
import type { input } from "@pulumi/kubernetes/types";
import type * as pulumi from "@pulumi/pulumi";
import { isLabel } from "../catalog/names";
import type { Options } from "../common/options";
import { sortedEntries } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { countErrors, errorIf, type ValidationError } from "../validation/errors";
import { namespaceErrors } from "../validation/kubernetes";

/** Selects pods that may connect to a database. Set `namespace`, `podLabels` or both. */
export interface DatabaseClient {
  /** The namespace of the client pods. Default: the database's namespace. */
  namespace?: string;
  /**
   * The labels that select the client pods, such as `app: grafana`. Default: none, which selects every pod in
   * `namespace`.
   */
  podLabels?: Record<string, string>;
}

export interface Access {
  readonly name: string;
  readonly namespace: pulumi.Input<string>;
  /** The labels of the servers. They reach each other on every port, and so does their operator. */
  readonly servers: Record<string, string>;
  readonly operatorNamespace: pulumi.Input<string>;
  readonly clients: readonly DatabaseClient[];
  readonly clientPorts: readonly number[];
}

const MAX_CLIENTS = 50;

export function clientErrors(clients: readonly DatabaseClient[]): ValidationError[] {
  return [
    ...countErrors([], clients.length, MAX_CLIENTS, "select the clients by a common label"),
    ...clients.flatMap((client, index) => prefixPaths([index], singleClientErrors(client))),
  ];
}

function singleClientErrors(client: DatabaseClient): ValidationError[] {
  const { namespace } = client;
  const labels = sortedEntries(client.podLabels);
  const everyone = "This would allow every pod in the database's namespace, jobs included. Set namespace or podLabels.";
  return [
    ...errorIf(namespace === undefined && labels.length === 0, [], client, everyone),
    ...namespaceErrors(["namespace"], namespace),
    ...labels.flatMap(([key, value]) =>
      errorIf(!isLabel(key, value), ["podLabels", key], value, "This is not a valid Kubernetes label key and value."),
    ),
  ];
}

/** Denies ingress from every other pod, including Slurm jobs, which run in the same namespace. */
export function createNetworkPolicy(name: string, access: Access, options: Options): pulumi.Resource {
  const { servers, operatorNamespace, clients, clientPorts } = access;
  return new NetworkPolicy(
    name,
    {
      metadata: { name: access.name, namespace: access.namespace },
      spec: {
        podSelector: { matchLabels: servers },
        policyTypes: ["Ingress"],
        ingress: [
          { from: [{ podLabels: servers }, { namespace: operatorNamespace }].map(peer) },
          // A rule with no peers would allow every source.
          ...(clients.length > 0
            ? [{ from: clients.map(peer), ports: clientPorts.map((port) => ({ protocol: "TCP", port })) }]
            : []),
        ],
      },
    },
    options,
  );
}

type Peer = Omit<DatabaseClient, "namespace"> & { readonly namespace?: pulumi.Input<string> };

function peer({ namespace, podLabels }: Peer): input.networking.v1.NetworkPolicyPeer {
  return {
    ...(namespace !== undefined && {
      namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
    }),
    ...(podLabels && { podSelector: { matchLabels: podLabels } }),
  };
}
