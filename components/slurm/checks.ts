import { posix } from "node:path";
import { allowedIpFaults } from "../catalog/addresses";
import { own, sortedEntries, sum } from "../catalog/collections";
import { countFaults, fault, faultIf, rangeFaults, under, type Fault, type Path } from "../catalog/faults";
import { findSize } from "../catalog/hardware";
import { NAME_LIMITS, nameFaults } from "../catalog/names";
import { nodeCounts, nodeGroupFaults, type NodeGroupArgs } from "../catalog/node-groups";
import { SOPERATOR } from "../catalog/soperator";
import type { LoginSettings, SlurmSettings, WorkerSettings } from "./args";
import { SLURM_DEFAULTS_KEYWORD, SPANNING_PARTITION } from "./partitions";
import { loginContainer, workerContainer } from "./sizing";
import { slurmConfFaults } from "./slurm-conf";
import { publicKeyFaults } from "../common/ssh-keys";
import { slurmVersionFaults } from "./upgrades";

type NodeSets = Readonly<Record<string, WorkerSettings>>;

const MAX_ROOT_KEYS = 100;
const MAX_ALLOWED_IPS = 200;
/** Half of a services node's OS disk. */
const MAX_TMP_GIB = 128;
const MIN_WORKER_MIB = 1024;
const RESERVED_SET_NAMES = [...SOPERATOR.workloads, SPANNING_PARTITION, SLURM_DEFAULTS_KEYWORD];

/** Folders of the jail that no mount may cover, and those in which none may lie either. */
const SYSTEM_FOLDERS = ["/", "/opt", "/root", "/usr", "/var", "/var/lib", "/var/spool"];
const SYSTEM_TREES = [
  ...["/bin", "/boot", "/dev", "/etc", "/lib", "/lib64", "/proc", "/run", "/sbin", "/sys", "/tmp"],
  ...["/usr/bin", "/usr/lib", "/usr/sbin", "/var/log", "/var/spool/slurmd", "/mnt/memory", SOPERATOR.scriptFolder],
];

export function slurmFaults(slurm: SlurmSettings): Fault[] {
  return [...slurmVersionFaults(slurm), ...slurmConfFaults(slurm)];
}

export function purgeFaults(path: Path, months: number | undefined): Fault[] {
  return rangeFaults(path, months, { min: 1, max: 1200 }, "months");
}

export function loginFaults(login: LoginSettings): Fault[] {
  const { allowedIps = [], rootSshPublicKeys = [], replicas, memoryGiB, userMemoryGiB } = login;
  const isAboveNode = (userMemoryGiB ?? 0) * 1024 > loginContainer(login).memoryMiB;
  return [
    ...countFaults(["allowedIps"], allowedIps.length, MAX_ALLOWED_IPS, "merge them into wider ranges"),
    ...allowedIpFaults(allowedIps, "login"),
    ...countFaults(["rootSshPublicKeys"], rootSshPublicKeys.length, MAX_ROOT_KEYS, "each of them grants root"),
    ...rootSshPublicKeys.flatMap((key, index) => publicKeyFaults(["rootSshPublicKeys", index], key)),
    ...rangeFaults(["replicas"], replicas, { min: 1, max: 20 }, "login nodes"),
    ...rangeFaults(["memoryGiB"], memoryGiB, { min: 1, max: 1024 }, "GiB"),
    ...rangeFaults(["userMemoryGiB"], userMemoryGiB, { min: 1, max: 1024 }, "GiB"),
    ...faultIf(isAboveNode, ["userMemoryGiB"], userMemoryGiB, "This is above memoryGiB. Lower it, or raise that."),
    ...rangeFaults(["userProcesses"], login.userProcesses, { min: 64, max: 4_194_304 }, "processes"),
    ...rangeFaults(["tmpGiB"], login.tmpGiB, { min: 1, max: MAX_TMP_GIB }, "GiB"),
  ];
}

export function nodeSetFaults(cluster: string, nodeSets: NodeSets): Fault[] {
  const sets = sortedEntries(nodeSets);
  const total = sum(sets.map(([, set]) => nodeCounts(set).max).filter((nodes) => nodes <= SOPERATOR.maxNodes));
  const tooMany = `Soperator fixes Slurm's limit at ${SOPERATOR.maxNodes} nodes. Make the node sets smaller.`;
  return [
    ...faultIf(sets.length === 0, [], nodeSets, "Give at least one node set, such as cpu: { vmSize: ..., nodes: 2 }."),
    ...sets.flatMap(([name, set]) =>
      under(
        [name],
        [
          ...setNameFaults(cluster, name, nodeSets),
          ...nodeGroupFaults(set),
          ...featureFaults(set),
          ...reserveFaults(set),
        ],
      ),
    ),
    ...faultIf(total > SOPERATOR.maxNodes, [], `${total} nodes in all`, tooMany),
    ...firstStartFaults(sets),
  ];
}

function setNameFaults(cluster: string, name: string, nodeSets: NodeSets): Fault[] {
  const limit = {
    // A cluster name that is too long is a fault of its own.
    length: SOPERATOR.maxClusterPlusNodeSetLength - Math.min(cluster.length, NAME_LIMITS.cluster.length),
    because: "Soperator names a Service after both the cluster and the set",
  };
  const [, stem = ""] = /^(.*)-\d+$/.exec(name) ?? [];
  const isNodeName = own(nodeSets, stem) !== undefined;
  return [
    ...nameFaults([], name, limit, RESERVED_SET_NAMES),
    ...faultIf(isNodeName, [], name, `The nodes of the set "${stem}" have such names, so Slurm refuses it. Rename it.`),
  ];
}

export function reserveFaults(set: WorkerSettings): Fault[] {
  const { reservedMemoryGiB } = set;
  const path = ["reservedMemoryGiB"];
  const isSpent =
    Boolean(reservedMemoryGiB) && findSize(set) !== undefined && workerContainer(set).memoryMiB < MIN_WORKER_MIB;
  const message =
    "With what any dataset caches take, this leaves jobs no memory. Keep less, or choose a larger vmSize.";
  return [
    ...rangeFaults(path, reservedMemoryGiB, { min: 0, max: 32_768 }, "GiB"),
    ...faultIf(isSpent, path, reservedMemoryGiB, message),
  ];
}

function featureFaults({ features = [] }: WorkerSettings): Fault[] {
  const rule = "Use up to 40 letters, digits, dots, hyphens and underscores, starting with a letter.";
  return features.flatMap((name, index) =>
    faultIf(!/^[a-z][\w.-]{0,39}$/i.test(name), ["features", index], name, rule),
  );
}

/** Once there is a GPU set, login and every other worker wait for a GPU worker to put its libraries in the jail. */
function firstStartFaults(sets: readonly [string, NodeGroupArgs][]): Fault[] {
  const gpuSets = sets.filter(([, set]) => findSize(set)?.gpus);
  if (!gpuSets.every(([, set]) => nodeCounts(set).min === 0 && set.nodes === undefined)) return [];
  const message = "Login cannot start until one GPU worker has. Keep one up: set minNodes: 1 on a GPU node set.";
  return gpuSets.slice(0, 1).map(([name, set]) => fault([name, "minNodes"], set.minNodes, message));
}

export function jailPathFaults(path: Path, mountPath: string): Fault[] {
  // Soperator finds its mounts in findmnt's output, where such characters come escaped, and then skips them.
  if (!mountPath.startsWith("/") || /[^ -~]|["\\`$:]/.test(mountPath)) {
    return [
      fault(path, mountPath, 'Soperator cannot mount this. Give an absolute path in ASCII, without " \\ ` $ or :.'),
    ];
  }
  const folder = posix.resolve(mountPath);
  const isSystem = SYSTEM_FOLDERS.includes(folder) || SYSTEM_TREES.some((tree) => `${folder}/`.startsWith(`${tree}/`));
  return faultIf(
    isSystem,
    path,
    mountPath,
    "This would cover part of the operating system. Use a path such as /mnt/data.",
  );
}
