import * as apps from "@pulumi/kubernetes/apps/v1";
import * as core from "@pulumi/kubernetes/core/v1";
import * as storage from "@pulumi/kubernetes/storage/v1";
import * as pulumi from "@pulumi/pulumi";
import { LUSTRE } from "../catalog/file-systems";
import { LUSTRE_DRIVER, parseLustreClient, type UbuntuRelease } from "../catalog/lustre-driver";
import { checkArgs } from "../common/check-args";
import { PRIVILEGED_PODS } from "../common/kubernetes";
import type { RegistryArgs } from "../common/mirror";
import { childOptions } from "../common/options";
import { after } from "../common/ordering";
import { isOlder } from "../util/versions";
import { errorIf, invalid, type ValidationError } from "../validation/errors";
import { registryErrors } from "../validation/registry";
import { validation, type Validation } from "../validation/validation";
import { lustrePodSpec } from "./lustre-pod";

/** The arguments of `LustreDriver`. */
export interface LustreDriverArgs extends RegistryArgs {
  /**
   * The version of the Azure Lustre CSI driver, `v0.6.0` or later. Changing it restarts the driver, and keeps the
   * existing mounts. Default: `v0.7.0`.
   */
  version?: string;
  /**
   * The version and build of the Lustre client for Ubuntu 22.04 nodes. Microsoft must publish it for the nodes' kernel.
   * Default: `2.15.8-39-g2d32b59`.
   */
  ubuntu2204Client?: string;
  /**
   * The version and build of the Lustre client for Ubuntu 24.04 nodes. Microsoft must publish it for the nodes' kernel.
   * Default: `2.17.0-24-gf517bc4`.
   */
  ubuntu2404Client?: string;
}

/** The time that Microsoft's installation instructions allow for the pods to start. */
const ROLLOUT_TIMEOUT = "30m";

const CLIENT_ARGS = [
  ["jammy", "ubuntu2204Client"],
  ["noble", "ubuntu2404Client"],
] as const satisfies readonly (readonly [UbuntuRelease, keyof LustreDriverArgs])[];

/**
 * The node plugin of the Azure Lustre CSI driver, which mounts static Lustre volumes. Install it once per Kubernetes
 * cluster.
 */
export class LustreDriver extends pulumi.ComponentResource {
  constructor(name: string, args: LustreDriverArgs, opts?: pulumi.ComponentResourceOptions) {
    args = checkArgs("LustreDriver", name, args, validateLustreDriver);
    super("azure-slurm:index:LustreDriver", name, {}, opts);
    const options = childOptions(this, opts);
    const { registry = LUSTRE_DRIVER.registry, version = LUSTRE_DRIVER.version } = args;

    const metadata = { name: LUSTRE_DRIVER.namespace, labels: PRIVILEGED_PODS };
    const namespace = after(metadata.name, new core.Namespace(name, { metadata }, options));
    // The upstream CSIDriver object lets a pod's fsGroup take ownership of every file.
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
            // Each pod installs packages as it starts, so one node at a time would exceed Pulumi's timeout.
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

export function validateLustreDriver(args: LustreDriverArgs): Validation {
  return validation([
    ...registryErrors(args.registry),
    ...versionErrors(args.version ?? LUSTRE_DRIVER.version),
    ...CLIENT_ARGS.flatMap(([release, key]) => {
      const client = args[key];
      const example = LUSTRE_DRIVER.nodes[release].client;
      const message = `Expected the client's version and build, as in its package's name, such as ${example}.`;
      return errorIf(client !== undefined && !parseLustreClient(client), [key], client, message);
    }),
  ]);
}

function versionErrors(version: string): ValidationError[] {
  const { minVersion } = LUSTRE_DRIVER;
  if (!/^v\d+\.\d+\.\d+$/.test(version)) {
    return [invalid(["version"], version, `Expected a version of the driver, such as ${LUSTRE_DRIVER.version}.`)];
  }
  const tooOld = `This version has no loader sidecar, which the pods need. Use ${minVersion} or later.`;
  return errorIf(isOlder(version, minVersion), ["version"], version, tooOld);
}
