import type { input } from "@pulumi/kubernetes/types";
import * as pulumi from "@pulumi/pulumi";
import { DEFAULT_RANGES } from "../../catalog/addresses";
import { CLICKHOUSE } from "../../catalog/databases";
import { IMAGES } from "../../catalog/versions";
import type { DatabaseConnection } from "../../common/database-connection";
import { scheduling, type Manifest } from "../../common/kubernetes";
import { mirrored } from "../../common/mirror";
import { DEFAULT_SECCOMP, UNPRIVILEGED } from "../../common/pod-security";
import { WORKLOAD_IDENTITY_LABEL } from "../../common/workload-identity";
import { normalRanges } from "../../util/cidr";
import { mapValues, required } from "../../util/collections";
import { serverResources, storageAnnotations } from "../database";
import { storageSize } from "../disks";
import { spreadOver } from "../topology-spread";
import type { AnalyticsDatabaseArgs } from "./args";
import { ACCOUNTING_CA_DIRECTORY, accountingSettings } from "./job-history/source";
import { CLUSTER, clientPorts, serverLabels, serverLayout, serviceName } from "./layout";
import { fromSecret, type InstallationSpec, type PodTemplate, type Templates } from "./resource-types";
import { SYSTEM_LOG_FILES } from "./system-logs";
import { AS_CLICKHOUSE_USER, UNTIL_COMPLETED, usingTemplates } from "./templates";
import { TLS_DIRECTORY, TLS_SETTINGS } from "./tls";
import { PROFILES, usersConfiguration, type Passwords } from "./users";

export interface InstallationParts {
  readonly passwords: Passwords;
  readonly storageClassName?: pulumi.Input<string>;
  readonly keeperHost?: pulumi.Input<string>;
  readonly certificateSecret?: pulumi.Input<string>;
  readonly serviceAccountName?: pulumi.Input<string>;
}

/** The operator's default keeps 10 GB of debug logs. */
const LOGGING = { "logger/level": "information", "logger/size": "100M", "logger/count": "3" };

export function installationManifest(
  args: AnalyticsDatabaseArgs,
  parts: InstallationParts,
): Manifest<InstallationSpec> {
  const { passwords, storageClassName, keeperHost } = parts;
  const { clientNetworks = [DEFAULT_RANGES.podCidr], tls } = args;
  const { shards, replicas } = serverLayout(args);
  const accounting = pulumi.output(args.jobHistory?.database);
  const disk = storageClassName ? { storageClassName, size: storageSize(args.storage) } : undefined;
  const templates = usingTemplates(podTemplate(args, parts, accounting), disk);
  return {
    apiVersion: "clickhouse.altinity.com/v1",
    kind: "ClickHouseInstallation",
    metadata: {
      name: args.name,
      namespace: args.namespace,
      annotations: { ...UNTIL_COMPLETED, ...storageAnnotations(args) },
    },
    spec: {
      configuration: {
        clusters: [
          {
            name: CLUSTER,
            secret: interServerSecret(args, passwords),
            ...(tls && { secure: "yes", insecure: "no" }),
            layout: { shardsCount: shards, replicasCount: replicas },
          },
        ],
        zookeeper: keeperHost ? { nodes: [{ host: keeperHost, port: CLICKHOUSE.keeperPort }] } : undefined,
        users: usersConfiguration(passwords, normalRanges(clientNetworks)),
        profiles: PROFILES,
        // Left out for a server without a disk, because adding it restarts the server and loses the data.
        files: disk && SYSTEM_LOG_FILES,
        settings: accounting.apply((database) => ({
          ...LOGGING,
          ...(tls && TLS_SETTINGS),
          ...(database && accountingSettings(database)),
        })),
      },
      ...(tls ? withTlsService(args, templates) : templates),
    },
  };
}

function interServerSecret(
  { interServerSecret: source }: AnalyticsDatabaseArgs,
  passwords: Passwords,
): InstallationSpec["configuration"]["clusters"][number]["secret"] {
  return source?.auto ? { auto: "true" } : fromSecret(source?.from ?? required(passwords, "inter-server").ref);
}

/** The operator's default Service exposes only the plaintext ports. */
function withTlsService(args: AnalyticsDatabaseArgs, { defaults, templates }: Templates): Templates {
  const ports = Object.entries(clientPorts(args)).map(([name, port]) => ({ name: `${name}-tls`, port }));
  const service = {
    name: "tls",
    generateName: serviceName(args.name),
    spec: { type: "ClusterIP", clusterIP: "None", ports },
  };
  return {
    defaults: { ...defaults, templates: { ...defaults.templates, serviceTemplate: service.name } },
    templates: { ...templates, serviceTemplates: [service] },
  };
}

function podTemplate(
  args: AnalyticsDatabaseArgs,
  parts: InstallationParts,
  accounting: pulumi.Output<DatabaseConnection | undefined>,
): Omit<PodTemplate, "name"> {
  const mounts = pulumi
    .all([accounting, parts.certificateSecret])
    .apply(([database, certificateSecret]) => mountsOf({ ...parts, certificateSecret }, database));
  // A server reads its passwords from its environment, so a rotation must restart it.
  const versions = {
    ...mapValues(parts.passwords, ({ version }) => version),
    accounting: accounting.apply((database) => database?.passwordVersion),
  };
  return {
    metadata: {
      labels: parts.serviceAccountName ? WORKLOAD_IDENTITY_LABEL : undefined,
      annotations: { "azure-slurm/password-versions": pulumi.jsonStringify(versions) },
    },
    podDistribution: [{ type: "ShardAntiAffinity" }],
    spec: {
      ...scheduling(args.placement),
      topologySpreadConstraints: [
        {
          ...spreadOver("topology.kubernetes.io/zone", serverLabels(args.name)),
          matchLabelKeys: ["clickhouse.altinity.com/shard"],
        },
      ],
      serviceAccountName: parts.serviceAccountName,
      automountServiceAccountToken: false,
      // Left out for a server without a disk, because adding it restarts the server and loses the data.
      securityContext: { ...AS_CLICKHOUSE_USER, ...(parts.storageClassName && DEFAULT_SECCOMP) },
      volumes: mounts.apply((all) => all.map(({ volume }) => volume)),
      containers: [
        {
          name: "clickhouse",
          image: mirrored(IMAGES.clickhouse, args),
          resources: serverResources(args),
          securityContext: UNPRIVILEGED,
          volumeMounts: mounts.apply((all) => all.map(({ volume: { name }, mountPath }) => ({ name, mountPath }))),
        },
      ],
    },
  };
}

interface Mounted {
  readonly volume: input.core.v1.Volume;
  readonly mountPath: string;
}

function mountsOf(
  { storageClassName, certificateSecret }: InstallationParts,
  accounting: DatabaseConnection | undefined,
): Mounted[] {
  const secret = (name: string, secretName: pulumi.Input<string> | undefined, mountPath: string): Mounted[] =>
    secretName ? [{ volume: { name, secret: { secretName } }, mountPath }] : [];
  return [
    ...(storageClassName ? [] : [{ volume: { name: "data", emptyDir: {} }, mountPath: "/var/lib/clickhouse" }]),
    ...secret("tls", certificateSecret, TLS_DIRECTORY),
    ...secret("accounting-ca", accounting?.caSecretName, ACCOUNTING_CA_DIRECTORY),
  ];
}
