// The node plugin pod of the Azure Lustre CSI driver.
import type { input } from "@pulumi/kubernetes/types";
import { LUSTRE } from "../catalog/file-systems";
import { LUSTRE_DRIVER, parseLustreClient, type UbuntuRelease } from "../catalog/lustre-driver";
import { confined, DEFAULT_SECCOMP } from "../common/pod-security";

export interface LustrePod {
  readonly registry: string;
  readonly version: string;
  readonly release: UbuntuRelease;
  readonly client: string;
}

const KUBELET = "/var/lib/kubelet";
const PLUGIN_DIRECTORY = `${KUBELET}/plugins/${LUSTRE.driver}`;
const CLOUD_CONFIG = "/etc/kubernetes";
const SOCKET = "/csi/csi.sock";
const SOCKET_MOUNT = { name: "socket", mountPath: "/csi" };
const NODE_MOUNTS = [
  { name: "devices", mountPath: "/dev" },
  { name: "os-release", mountPath: "/etc/host-os-release", readOnly: true },
];

export function lustrePodSpec(pod: LustrePod): input.core.v1.PodSpec {
  const hostPathVolume = (name: string, path: string, type: string): input.core.v1.Volume => ({
    name,
    hostPath: { path, type },
  });
  return {
    nodeSelector: { "kubernetes.azure.com/os-sku-effective": LUSTRE_DRIVER.nodes[pod.release].osSku },
    tolerations: [{ operator: "Exists" }],
    priorityClassName: "system-node-critical",
    hostNetwork: true,
    dnsPolicy: "Default",
    automountServiceAccountToken: false,
    securityContext: DEFAULT_SECCOMP,
    initContainers: [loader(pod)],
    containers: [driver(pod), registrar(pod)],
    volumes: [
      hostPathVolume(SOCKET_MOUNT.name, PLUGIN_DIRECTORY, "DirectoryOrCreate"),
      hostPathVolume("registration", `${KUBELET}/plugins_registry`, "Directory"),
      hostPathVolume("kubelet", KUBELET, "Directory"),
      hostPathVolume("cloud-config", CLOUD_CONFIG, "Directory"),
      hostPathVolume("devices", "/dev", "Directory"),
      hostPathVolume("os-release", "/etc/os-release", "File"),
    ],
  };
}

/** Installs and loads the kernel module that matches the node's kernel, and then keeps LNet configured. */
function loader(pod: LustrePod): input.core.v1.Container {
  const lnetIsUp = { exec: { command: ["/app/readinessProbe.sh"] }, timeoutSeconds: 10 };
  return {
    ...roleContainer("loader", pod),
    restartPolicy: "Always",
    startupProbe: { ...lnetIsUp, periodSeconds: 5, failureThreshold: 120 },
    readinessProbe: { ...lnetIsUp, periodSeconds: 30, failureThreshold: 5 },
    // The loader repairs LNet's configuration itself, but loads the module only when it starts.
    livenessProbe: { exec: { command: ["test", "-d", "/sys/module/lnet"] }, periodSeconds: 30, timeoutSeconds: 10 },
    volumeMounts: NODE_MOUNTS,
  };
}

/** Installs the client's tools, and then serves the kubelet's mount requests. */
function driver(pod: LustrePod): input.core.v1.Container {
  return {
    ...roleContainer("driver", pod, { name: "NODE", valueFrom: { fieldRef: { fieldPath: "spec.nodeName" } } }),
    args: [`--endpoint=unix://${SOCKET}`, "--nodeid=$(NODE)", "--remove-not-ready-taint=false"],
    readinessProbe: { exec: { command: ["test", "-S", SOCKET] }, periodSeconds: 10, timeoutSeconds: 5 },
    volumeMounts: [
      SOCKET_MOUNT,
      { name: "kubelet", mountPath: KUBELET, mountPropagation: "Bidirectional" },
      // The driver exits without azure.json, although only its controller calls Azure.
      { name: "cloud-config", mountPath: CLOUD_CONFIG, readOnly: true },
      ...NODE_MOUNTS,
    ],
  };
}

/** The loader and the driver run the same image, whose role an environment variable selects. */
function roleContainer(
  role: "loader" | "driver",
  pod: LustrePod,
  ...env: input.core.v1.EnvVar[]
): input.core.v1.Container {
  const client = parseLustreClient(pod.client);
  return {
    name: role,
    image: `${pod.registry}/${LUSTRE_DRIVER.image}:${pod.version}-${pod.release}`,
    env: [
      { name: "AZURELUSTRE_CSI_ROLE", value: role },
      { name: "LUSTRE_VERSION", value: client?.version },
      { name: "CLIENT_SHA_SUFFIX", value: client?.build },
      ...env,
    ],
    resources: { requests: { cpu: "10m", memory: "32Mi" }, limits: { memory: "512Mi" } },
    securityContext: { privileged: true },
  };
}

function registrar({ registry }: LustrePod): input.core.v1.Container {
  return {
    name: "registrar",
    image: `${registry}/${LUSTRE_DRIVER.registrarImage}`,
    args: [`--csi-address=${SOCKET}`, `--kubelet-registration-path=${PLUGIN_DIRECTORY}/csi.sock`],
    resources: { requests: { cpu: "10m", memory: "16Mi" }, limits: { memory: "128Mi" } },
    securityContext: confined(),
    volumeMounts: [SOCKET_MOUNT, { name: "registration", mountPath: "/registration" }],
  };
}
