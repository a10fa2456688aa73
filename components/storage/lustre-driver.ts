import * as apps from "@pulumi/kubernetes/apps/v1";
import * as core from "@pulumi/kubernetes/core/v1";
import * as storage from "@pulumi/kubernetes/storage/v1";
import type { input } from "@pulumi/kubernetes/types";
import * as pulumi from "@pulumi/pulumi";
import { sortedEntries } from "../catalog/collections";
import { refuseFaults } from "../catalog/faults";
import { LUSTRE } from "../catalog/file-systems";
import { registryFaults, type RegistryArgs } from "../catalog/mirror";
import { LUSTRE_DRIVER, type LustreClient } from "../catalog/versions";
import { PRIVILEGED_PODS } from "../common/kubernetes";
import { childOptions } from "../common/options";
import { after } from "../common/ordering";
import { confined, DEFAULT_SECCOMP } from "../common/pod-security";

/** The arguments of `LustreDriver`. */
export interface LustreDriverArgs extends RegistryArgs {}

const KUBELET = "/var/lib/kubelet";
const PLUGIN_FOLDER = `${KUBELET}/plugins/${LUSTRE.driver}`;
const SOCKET = "/csi/csi.sock";

/** The node's part of Azure's Lustre CSI driver, which is all that static volumes need. Install it once in a cluster. */
export class LustreDriver extends pulumi.ComponentResource {
  constructor(name: string, args: LustreDriverArgs, opts?: pulumi.ComponentResourceOptions) {
    const { registry = LUSTRE_DRIVER.registry } = args;
    refuseFaults(`LustreDriver "${name}"`, registryFaults(args.registry));
    super("azure-slurm:index:LustreDriver", name, {}, opts);
    const options = childOptions(this, opts);

    const metadata = { name: LUSTRE_DRIVER.namespace, labels: PRIVILEGED_PODS };
    const namespace = after(metadata.name, new core.Namespace(name, { metadata }, options));
    // Azure's own definition lets a pod's fsGroup take over every file.
    const spec = { attachRequired: false, podInfoOnMount: true, fsGroupPolicy: "None" };
    new storage.CSIDriver(name, { metadata: { name: LUSTRE.driver }, spec }, options);
    for (const [release, client] of sortedEntries(LUSTRE_DRIVER.clients)) {
      const labels = { "azure-slurm/lustre-driver": release };
      new apps.DaemonSet(
        `${name}-${release}`,
        {
          metadata: { name: `lustre-${release}`, namespace },
          spec: {
            selector: { matchLabels: labels },
            template: { metadata: { labels }, spec: podSpec(registry, release, client) },
          },
        },
        options,
      );
    }
    this.registerOutputs();
  }
}

function podSpec(registry: string, release: string, client: LustreClient): input.core.v1.PodSpec {
  const onHost = (name: string, path: string, type: string): input.core.v1.Volume => ({
    name,
    hostPath: { path, type },
  });
  const socket = { name: "socket", mountPath: "/csi" };
  const driver = {
    name: "driver",
    image: `${registry}/${LUSTRE_DRIVER.image}-${release}`,
    args: [`--endpoint=unix://${SOCKET}`, "--nodeid=$(NODE)", "--remove-not-ready-taint=false"],
    // On starting, it installs the kernel module that fits the node.
    env: [
      { name: "NODE", valueFrom: { fieldRef: { fieldPath: "spec.nodeName" } } },
      { name: "CSI_ENDPOINT", value: `unix://${SOCKET}` },
      { name: "AZURELUSTRE_CSI_INSTALL_LUSTRE_CLIENT", value: "yes" },
      { name: "LUSTRE_VERSION", value: client.version },
      { name: "CLIENT_SHA_SUFFIX", value: client.build },
    ],
    readinessProbe: { exec: { command: ["/app/readinessProbe.sh"] }, periodSeconds: 30, timeoutSeconds: 10 },
    resources: { requests: { cpu: "10m", memory: "32Mi" }, limits: { memory: "512Mi" } },
    securityContext: { privileged: true },
    volumeMounts: [
      socket,
      { name: "kubelet", mountPath: KUBELET, mountPropagation: "Bidirectional" },
      { name: "devices", mountPath: "/dev" },
      { name: "os-release", mountPath: "/etc/host-os-release", readOnly: true },
    ],
  };
  const registrar = {
    name: "registrar",
    image: `${registry}/${LUSTRE_DRIVER.registrarImage}`,
    args: [`--csi-address=${SOCKET}`, `--kubelet-registration-path=${PLUGIN_FOLDER}/csi.sock`],
    resources: { requests: { cpu: "10m", memory: "16Mi" }, limits: { memory: "128Mi" } },
    securityContext: confined(),
    volumeMounts: [socket, { name: "registration", mountPath: "/registration" }],
  };
  return {
    nodeSelector: { "kubernetes.azure.com/os-sku-effective": client.osSku },
    tolerations: [{ operator: "Exists" }],
    priorityClassName: "system-node-critical",
    hostNetwork: true,
    dnsPolicy: "Default",
    automountServiceAccountToken: false,
    securityContext: DEFAULT_SECCOMP,
    containers: [driver, registrar],
    volumes: [
      onHost(socket.name, PLUGIN_FOLDER, "DirectoryOrCreate"),
      onHost("registration", `${KUBELET}/plugins_registry`, "Directory"),
      onHost("kubelet", KUBELET, "Directory"),
      onHost("devices", "/dev", "Directory"),
      onHost("os-release", "/etc/os-release", "File"),
    ],
  };
}
