import type * as pulumi from "@pulumi/pulumi";
import { nodeSetTaint } from "../catalog/node-set-taint";
import { GPU_RESOURCE, GPU_TAINT } from "../catalog/nvidia";
import { SOPERATOR } from "../catalog/soperator";
import { environment, scheduling, waitFor, type Manifest } from "../common/kubernetes";
import { sizeOf } from "../sizing/hardware";
import { nodeCounts, type NodeGroupArgs } from "../sizing/node-groups";
import { resourceList } from "../util/capacity";
import { mapValues } from "../util/collections";
import { canonicalQuantity } from "../util/quantities";
import type { PlacedNodeSetArgs, SlurmClusterArgs } from "./args";
import { FIXED_FILES } from "./cluster-files";
import { separatesFabrics } from "./fabrics";
import { withoutGpuWait } from "./gpu-libraries";
import { imageReference, slurmImages } from "./images";
import { claimSource } from "./jail-mounts";
import { nodeConfig } from "./node-config";
import type { NodeSetSpec, SssdReferences } from "./resource-types";
import { REVISION_VARIABLE, revisionOf } from "./revisions";
import { CONTAINERS, workerContainer } from "./sizing";
import { allowUserNamespaces } from "./user-namespaces";
import { workerMounts } from "./worker-mounts";
import { supervisordConf, workerProcessesName } from "./worker-processes";

/** The fields of a NodeSet that end up in its pods. */
type WorkerPod = Omit<NodeSetSpec, "replicas" | "ephemeralNodes" | "initialNumberEphemeralNodes" | "nodeConfig">;

/** Soperator has reconciled the NodeSet. The acceptance Job waits for the workers, and reports why one fails. */
const RECONCILED = "jsonpath={.status.phase}";

export function nodeSetManifest(
  name: string,
  set: PlacedNodeSetArgs,
  cluster: SlurmClusterArgs,
  sssd: SssdReferences | undefined,
): Manifest<NodeSetSpec> {
  const { min, max, scales } = nodeCounts(set);
  const pod = workerPod(set, cluster, sssd);
  const revision = environment({ [REVISION_VARIABLE]: workerRevision(set, cluster, sssd) });
  const waiting = scales ? {} : waitFor(RECONCILED, SOPERATOR.startMinutes);
  return {
    apiVersion: "slurm.nebius.ai/v1alpha1",
    kind: "NodeSet",
    metadata: {
      name,
      namespace: cluster.namespace,
      annotations: { [SOPERATOR.parentAnnotation]: cluster.name, ...waiting },
    },
    spec: {
      ...pod,
      slurmd: { ...asStored(pod.slurmd), customEnv: [...(pod.slurmd.customEnv ?? []), ...revision] },
      replicas: max,
      ...(scales && { ephemeralNodes: true, initialNumberEphemeralNodes: min }),
      nodeConfig: nodeConfig(set),
    },
  };
}

/**
 * Soperator's webhook respells quantities, and any other spelling would show as a change after each refresh. The revision
 * is taken before this, because a new one would restart the workers of existing clusters.
 */
function asStored(slurmd: WorkerPod["slurmd"]): WorkerPod["slurmd"] {
  const { resources, volumes } = slurmd;
  return {
    ...slurmd,
    resources: mapValues(resources, canonicalQuantity),
    volumes: { ...volumes, sharedMemorySize: canonicalQuantity(volumes.sharedMemorySize) },
  };
}

/** The revision also covers the files that a worker reads only at startup, and the topology, which changes its pod. */
export function workerRevision(
  set: PlacedNodeSetArgs,
  cluster: SlurmClusterArgs,
  sssd: SssdReferences | undefined,
): pulumi.Output<string> {
  const pod = workerPod(set, cluster, sssd);
  const { jailSubMounts, customVolumeMounts } = pod.slurmd.volumes;
  const files = [...jailSubMounts, ...customVolumeMounts].flatMap(({ subPath = "" }) => FIXED_FILES[subPath] ?? []);
  return revisionOf([pod, files, supervisordConf(cluster), ...(separatesFabrics(cluster) ? ["fabrics"] : [])]);
}

function workerPod(set: PlacedNodeSetArgs, cluster: SlurmClusterArgs, sssd: SssdReferences | undefined): WorkerPod {
  const size = sizeOf(set);
  const images = slurmImages(cluster, "workers");
  const worker = workerContainer(set, cluster);
  const customEnv = environment(size.gpus > 0 ? {} : withoutGpuWait(cluster));
  return {
    ...scheduling(set.placement),
    // A separate user namespace for the pod needs ID-mapped mounts, which NFS does not support.
    enableHostUserNamespace: true,
    gpu: { enabled: size.gpus > 0 },
    workerAnnotations: { "cluster-autoscaler.kubernetes.io/safe-to-evict": "false" },
    configMapRefSupervisord: workerProcessesName(cluster),
    customInitContainers: [allowUserNamespaces(imageReference(images.munge))],
    munge: { image: images.munge, resources: resourceList(CONTAINERS.munge) },
    ...(sssd && { ...sssd, sssd: { image: images.sssd, resources: resourceList(CONTAINERS.sssd) } }),
    slurmd: {
      image: images.slurmd,
      port: SOPERATOR.ports.slurmd,
      ...(customEnv.length > 0 && { customEnv }),
      resources: { ...resourceList(worker), ...(size.gpus > 0 && { [GPU_RESOURCE]: size.gpus }) },
      volumes: {
        spool: { emptyDir: {} },
        jail: claimSource(cluster.jailClaimName),
        ...workerMounts(size, cluster),
        sharedMemorySize: `${Math.floor(worker.memoryMiB / 2)}Mi`,
      },
    },
  };
}

/** The taints that dedicate Kubernetes nodes to a node set, and the topology label that a GPU worker requires. */
export function workerLabelsAndTaints(
  name: string,
  set: NodeGroupArgs,
): { labels?: Record<string, string>; taints: string[] } {
  const dedicated = nodeSetTaint(name);
  if (sizeOf(set).gpus === 0) return { taints: [dedicated] };
  return { labels: { [SOPERATOR.topologyLabel]: name }, taints: [dedicated, GPU_TAINT] };
}
