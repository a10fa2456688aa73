import { posix } from "node:path";
import { findSize } from "../catalog/hardware";
import { NAME_LIMITS } from "../catalog/names";
import { nodeCounts, type NodeGroupArgs } from "../catalog/node-groups";
import { SOPERATOR } from "../catalog/soperator";
import { own, sortedEntries, sum } from "../util/collections";
import { prefixPaths, type Path } from "../util/paths";
import { allowedIpErrors } from "../validation/addresses";
import { countErrors, errorIf, invalid, rangeErrors, type ValidationError } from "../validation/errors";
import { nameErrors } from "../validation/names";
import { nodeGroupErrors } from "../validation/node-groups";
import { publicKeyErrors } from "../validation/ssh-keys";
import type { LoginSettings, SlurmSettings, WorkerSettings } from "./args";
import { SLURM_DEFAULTS_KEYWORD, SPANNING_PARTITION } from "./partitions";
import { loginContainer, workerContainer } from "./sizing";
import { slurmConfErrors } from "./slurm-conf";
import { slurmVersionErrors } from "./upgrades";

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

export function slurmErrors(slurm: SlurmSettings): ValidationError[] {
  return [...slurmVersionErrors(slurm), ...slurmConfErrors(slurm)];
}

export function purgeErrors(path: Path, months: number | undefined): ValidationError[] {
  return rangeErrors(path, months, { min: 1, max: 1200 }, "months");
}

export function loginErrors(login: LoginSettings): ValidationError[] {
  const { allowedIps = [], rootSshPublicKeys = [], replicas, memoryGiB, userMemoryGiB } = login;
  const isAboveNode = (userMemoryGiB ?? 0) * 1024 > loginContainer(login).memoryMiB;
  return [
    ...countErrors(["allowedIps"], allowedIps.length, MAX_ALLOWED_IPS, "merge them into wider ranges"),
    ...allowedIpErrors(allowedIps, "login"),
    ...countErrors(["rootSshPublicKeys"], rootSshPublicKeys.length, MAX_ROOT_KEYS, "each of them grants root"),
    ...rootSshPublicKeys.flatMap((key, index) => publicKeyErrors(["rootSshPublicKeys", index], key)),
    ...rangeErrors(["replicas"], replicas, { min: 1, max: 20 }, "login nodes"),
    ...rangeErrors(["memoryGiB"], memoryGiB, { min: 1, max: 1024 }, "GiB"),
    ...rangeErrors(["userMemoryGiB"], userMemoryGiB, { min: 1, max: 1024 }, "GiB"),
    ...errorIf(isAboveNode, ["userMemoryGiB"], userMemoryGiB, "This is above memoryGiB. Lower it, or raise that."),
    ...rangeErrors(["userProcesses"], login.userProcesses, { min: 64, max: 4_194_304 }, "processes"),
    ...rangeErrors(["tmpGiB"], login.tmpGiB, { min: 1, max: MAX_TMP_GIB }, "GiB"),
  ];
}

export function nodeSetErrors(cluster: string, nodeSets: NodeSets): ValidationError[] {
  const sets = sortedEntries(nodeSets);
  const total = sum(sets.map(([, set]) => nodeCounts(set).max).filter((nodes) => nodes <= SOPERATOR.maxNodes));
  const tooMany = `Soperator fixes Slurm's limit at ${SOPERATOR.maxNodes} nodes. Make the node sets smaller.`;
  return [
    ...errorIf(sets.length === 0, [], nodeSets, "Give at least one node set, such as cpu: { vmSize: ..., nodes: 2 }."),
    ...sets.flatMap(([name, set]) =>
      prefixPaths(
        [name],
        [
          ...setNameErrors(cluster, name, nodeSets),
          ...nodeGroupErrors(set),
          ...featureErrors(set),
          ...reserveErrors(set),
        ],
      ),
    ),
    ...errorIf(total > SOPERATOR.maxNodes, [], `${total} nodes in all`, tooMany),
    ...firstStartErrors(sets),
  ];
}

function setNameErrors(cluster: string, name: string, nodeSets: NodeSets): ValidationError[] {
  const limit = {
    // A cluster name that is too long is an error of its own.
    length: SOPERATOR.maxClusterPlusNodeSetLength - Math.min(cluster.length, NAME_LIMITS.cluster.length),
    because: "Soperator names a Service after both the cluster and the set",
  };
  const [, stem = ""] = /^(.*)-\d+$/.exec(name) ?? [];
  const isNodeName = own(nodeSets, stem) !== undefined;
  return [
    ...nameErrors([], name, limit, RESERVED_SET_NAMES),
    ...errorIf(isNodeName, [], name, `The nodes of the set "${stem}" have such names, so Slurm refuses it. Rename it.`),
  ];
}

export function reserveErrors(set: WorkerSettings): ValidationError[] {
  const { reservedMemoryGiB } = set;
  const path = ["reservedMemoryGiB"];
  const isSpent =
    Boolean(reservedMemoryGiB) && findSize(set) !== undefined && workerContainer(set).memoryMiB < MIN_WORKER_MIB;
  const message =
    "With what any dataset caches take, this leaves jobs no memory. Keep less, or choose a larger vmSize.";
  return [
    ...rangeErrors(path, reservedMemoryGiB, { min: 0, max: 32_768 }, "GiB"),
    ...errorIf(isSpent, path, reservedMemoryGiB, message),
  ];
}

function featureErrors({ features = [] }: WorkerSettings): ValidationError[] {
  const rule = "Use up to 40 letters, digits, dots, hyphens and underscores, starting with a letter.";
  return features.flatMap((name, index) =>
    errorIf(!/^[a-z][\w.-]{0,39}$/i.test(name), ["features", index], name, rule),
  );
}

/** Once there is a GPU set, login and every other worker wait for a GPU worker to put its libraries in the jail. */
function firstStartErrors(sets: readonly [string, NodeGroupArgs][]): ValidationError[] {
  const gpuSets = sets.filter(([, set]) => findSize(set)?.gpus);
  if (!gpuSets.every(([, set]) => nodeCounts(set).min === 0 && set.nodes === undefined)) return [];
  const message = "Login cannot start until one GPU worker has. Keep one up: set minNodes: 1 on a GPU node set.";
  return gpuSets.slice(0, 1).map(([name, set]) => invalid([name, "minNodes"], set.minNodes, message));
}

export function jailPathErrors(path: Path, mountPath: string): ValidationError[] {
  // Soperator finds its mounts in findmnt's output, where such characters come escaped, and then skips them.
  if (!mountPath.startsWith("/") || /[^ -~]|["\\`$:]/.test(mountPath)) {
    return [
      invalid(path, mountPath, 'Soperator cannot mount this. Give an absolute path in ASCII, without " \\ ` $ or :.'),
    ];
  }
  const folder = posix.resolve(mountPath);
  const isSystem = SYSTEM_FOLDERS.includes(folder) || SYSTEM_TREES.some((tree) => `${folder}/`.startsWith(`${tree}/`));
  return errorIf(
    isSystem,
    path,
    mountPath,
    "This would cover part of the operating system. Use a path such as /mnt/data.",
  );
}
