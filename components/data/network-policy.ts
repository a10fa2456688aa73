import { NetworkPolicy } from "@pulumi/kubernetes/networking/v1";
import type { input } from "@pulumi/kubernetes/types";
import type * as pulumi from "@pulumi/pulumi";
import { isLabel, isNamespaceName } from "../catalog/names";
import type { Options } from "../common/options";
import { sortedEntries } from "../util/collections";
import { prefixPaths } from "../util/paths";
import { countErrors, errorIf, type ValidationError } from "../validation/errors";

/** Pods that may connect to a database. Give one of the two fields, or both. */
export interface DatabaseClient {
  /** Their namespace. Default: the database's own. */
  namespace?: string;
  /** Labels that they all have. Default: none, which is every pod of `namespace`. */
  podLabels?: Record<string, string>;
}

export interface Access {
  readonly name: string;
  readonly namespace: pulumi.Input<string>;
  /** The labels of the servers, which reach each other on every port, as their operator does. */
  readonly servers: Record<string, string>;
  readonly operatorNamespace: string;
  readonly clients: readonly DatabaseClient[];
  readonly clientPorts: readonly number[];
}

const MAX_CLIENTS = 50;

export function clientErrors(clients: readonly DatabaseClient[]): ValidationError[] {
  return [
    ...countErrors([], clients.length, MAX_CLIENTS, "give the clients a label in common"),
    ...clients.flatMap((client, index) => prefixPaths([index], singleClientErrors(client))),
  ];
}

function singleClientErrors(client: DatabaseClient): ValidationError[] {
  const { namespace } = client;
  const labels = sortedEntries(client.podLabels);
  const everyone = "This would admit every pod beside the database, jobs included. Give a namespace or podLabels.";
  return [
    ...errorIf(namespace === undefined && labels.length === 0, [], client, everyone),
    ...errorIf(
      namespace !== undefined && !isNamespaceName(namespace),
      ["namespace"],
      namespace,
      "This is not a namespace's name. Use at most 63 lower-case letters, digits and hyphens.",
    ),
    ...labels.flatMap(([key, value]) =>
      errorIf(!isLabel(key, value), ["podLabels", key], value, "No pod can have this label. Check its key and value."),
    ),
  ];
}

/** Shuts every other pod out, and so the jobs, which run in the same namespace. */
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
          // A rule without a source would admit everyone.
          ...(clients.length > 0
            ? [{ from: clients.map(peer), ports: clientPorts.map((port) => ({ protocol: "TCP", port })) }]
            : []),
        ],
      },
    },
    options,
  );
}

function peer({ namespace, podLabels }: DatabaseClient): input.networking.v1.NetworkPolicyPeer {
  return {
    ...(namespace !== undefined && {
      namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
    }),
    ...(podLabels && { podSelector: { matchLabels: podLabels } }),
  };
}
