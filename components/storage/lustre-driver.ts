import * as apps from "@pulumi/kubernetes/apps/v1";
import * as core from "@pulumi/kubernetes/core/v1";
import * as storage from "@pulumi/kubernetes/storage/v1";
import * as pulumi from "@pulumi/pulumi";
import { LUSTRE } from "../catalog/file-systems";
import { LUSTRE_DRIVER, parseLustreClient, type UbuntuRelease } from "../catalog/lustre-driver";
import { type RegistryArgs } from "../catalog/mirror";
import { PRIVILEGED_PODS } from "../common/kubernetes";
import { childOptions } from "../common/options";
import { after } from "../common/ordering";
import { isOlder } from "../util/versions";
import { errorIf, throwIfInvalid, type ValidationError } from "../validation/errors";
import { registryErrors } from "../validation/registry";
import { lustrePodSpec } from "./lustre-pod";

/** The arguments of `LustreDriver`. */
export interface LustreDriverArgs extends RegistryArgs {
  /** The release of Azure's Lustre CSI driver, `v0.6.0` or later. Changing it keeps the mounts that exist. Default: `v0.7.0`. */
  version?: string;
  /** The Lustre client's version and build on Ubuntu 22.04, which Microsoft must offer for the nodes' kernel. Default: `2.15.8-39-g2d32b59`. */
  ubuntu2204Client?: string;
  /** The Lustre client's version and build on Ubuntu 24.04, which Microsoft must offer for the nodes' kernel. Default: `2.17.0-24-gf517bc4`. */
  ubuntu2404Client?: string;
}

/** As long as Microsoft's instructions wait for the pods. */
const ROLLOUT_TIMEOUT = "30m";

const CLIENT_ARGS = [
  ["jammy", "ubuntu2204Client"],
  ["noble", "ubuntu2404Client"],
] as const satisfies readonly (readonly [UbuntuRelease, keyof LustreDriverArgs])[];

/** The node's part of Azure's Lustre CSI driver, which is all that static volumes need. Install it once in a cluster. */
export class LustreDriver extends pulumi.ComponentResource {
  constructor(name: string, args: LustreDriverArgs, opts?: pulumi.ComponentResourceOptions) {
    const { registry = LUSTRE_DRIVER.registry, version = LUSTRE_DRIVER.version } = args;
    throwIfInvalid(`LustreDriver "${name}"`, lustreDriverErrors(args));
    super("azure-slurm:index:LustreDriver", name, {}, opts);
    const options = childOptions(this, opts);

    const metadata = { name: LUSTRE_DRIVER.namespace, labels: PRIVILEGED_PODS };
    const namespace = after(metadata.name, new core.Namespace(name, { metadata }, options));
    // Azure's own definition lets a pod's fsGroup take over every file.
    const spec = { attachRequired: false, podInfoOnMount: true, fsGroupPolicy: "None" };
    new storage.CSIDriver(name, { metadata: { name: LUSTRE.driver }, spec }, options);
    for (const [release, key] of CLIENT_ARGS) {
      const labels = { "azure-slurm/lustre-driver": release };
      const client = args[key] ?? LUSTRE_DRIVER.nodes[release].client;
      new apps.DaemonSet(
        `${name}-${release}`,
        {
          metadata: { name: `lustre-${release}`, namespace },
          spec: {
            selector: { matchLabels: labels },
            // Each pod installs packages as it starts, so one node at a time would outlast Pulumi's wait.
            updateStrategy: { type: "RollingUpdate", rollingUpdate: { maxUnavailable: "10%" } },
            template: { metadata: { labels }, spec: lustrePodSpec({ registry, version, release, client }) },
          },
        },
        { ...options, customTimeouts: { create: ROLLOUT_TIMEOUT, update: ROLLOUT_TIMEOUT } },
      );
    }
    this.registerOutputs();
  }
}

export function lustreDriverErrors(args: LustreDriverArgs): ValidationError[] {
  return [
    ...registryErrors(args.registry),
    ...versionErrors(args.version ?? LUSTRE_DRIVER.version),
    ...CLIENT_ARGS.flatMap(([release, key]) => {
      const client = args[key];
      const message = `Give the client's version and build as in its package's name, such as ${LUSTRE_DRIVER.nodes[release].client}.`;
      return errorIf(client !== undefined && !parseLustreClient(client), [key], client, message);
    }),
  ];
}

function versionErrors(version: string): ValidationError[] {
  const { minVersion } = LUSTRE_DRIVER;
  const isRelease = /^v\d+\.\d+\.\d+$/.test(version);
  const tooOld = `This release has no loader sidecar, which the pods need. Give ${minVersion} or later.`;
  return [
    ...errorIf(!isRelease, ["version"], version, `Give a release of the driver, such as ${LUSTRE_DRIVER.version}.`),
    ...errorIf(isRelease && isOlder(version, minVersion), ["version"], version, tooOld),
  ];
}
