import * as pulumi from "@pulumi/pulumi";
import { OPERATORS } from "../../catalog/operators";
import { checkArgs } from "../../common/check-args";
import { createCustomResource, type SecretKeyRef } from "../../common/kubernetes";
import { childOptions, dependingOn, protecting, type Options } from "../../common/options";
import { after } from "../../common/ordering";
import { createWorkloadServiceAccount } from "../../common/workload-identity";
import { mapValues, required } from "../../util/collections";
import { createDiskClass } from "../disks";
import { createNetworkPolicy } from "../network-policy";
import type { AnalyticsDatabaseArgs } from "./args";
import { validateAnalyticsDatabaseArgs } from "./checks";
import { createJobHistory, historyPodLabels } from "./job-history/workloads";
import { createKeeper } from "./keeper";
import { clientPorts, needsKeeper, serverLabels, serviceName } from "./layout";
import { installationManifest } from "./manifest";
import { createCertificate } from "./tls";
import { createPasswords, SYNC_USER } from "./users";

/**
 * ClickHouse, with the history of Slurm's jobs. Pass the `ClickHouseOperator` component in `dependsOn`, and with `tls`
 * also the `CertManager` component.
 */
export class AnalyticsDatabase extends pulumi.ComponentResource {
  /** The URL of ClickHouse's HTTP interface, reachable from inside the Kubernetes cluster. */
  readonly url: pulumi.Output<string>;
  /**
   * The generated passwords, by user name. The key `inter-server` holds the generated secret with which the servers
   * authenticate to each other.
   */
  readonly passwords: Record<string, pulumi.Output<string>>;
  /** The Kubernetes Secrets that contain the generated passwords, under the same keys as `passwords`. */
  readonly passwordSecrets: Record<string, pulumi.Output<SecretKeyRef>>;

  constructor(name: string, args: AnalyticsDatabaseArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("AnalyticsDatabase", name, args, validateAnalyticsDatabaseArgs);
    super("azure-slurm:index:AnalyticsDatabase", name, {}, opts);
    const options = childOptions(this, opts);
    const { namespace, backupContainer, jobHistory, tls } = args;

    const passwords = createPasswords(name, args, options);
    const storageClassName = createDiskClass(name, args, options);
    const certificateSecret = tls ? createCertificate(name, args, options) : undefined;
    const manifest = installationManifest(args, {
      passwords,
      storageClassName,
      certificateSecret,
      keeperHost:
        storageClassName && needsKeeper(args) ? createKeeper(name, args, storageClassName, options) : undefined,
      serviceAccountName:
        backupContainer && createWorkloadServiceAccount(`${name}-backup`, namespace, backupContainer, options),
    });
    const networkPolicy = admitClients(name, args, options);
    const installation = createCustomResource(name, manifest, protecting(dependingOn(options, networkPolicy), args));
    if (jobHistory) {
      const login = { password: required(passwords, SYNC_USER), certificateSecret };
      createJobHistory(name, { ...args, jobHistory }, login, dependingOn(options, installation));
    }

    const host = pulumi.interpolate`${serviceName(args.name)}.${after(namespace, installation)}.svc`;
    this.url = pulumi.interpolate`${tls ? "https" : "http"}://${host}:${clientPorts(args).http}`;
    this.passwords = mapValues(passwords, ({ value }) => value);
    this.passwordSecrets = mapValues(passwords, ({ ref }) => ref);
    this.registerOutputs();
  }
}

function admitClients(name: string, args: AnalyticsDatabaseArgs, options: Options): pulumi.Resource {
  const { clients = [], operatorNamespace = OPERATORS.clickhouse.namespace } = args;
  return createNetworkPolicy(
    name,
    {
      name: args.name,
      namespace: args.namespace,
      servers: serverLabels(args.name),
      operatorNamespace,
      clients: [...(args.jobHistory ? [{ podLabels: historyPodLabels(args) }] : []), ...clients],
      clientPorts: Object.values(clientPorts(args)),
    },
    options,
  );
}
