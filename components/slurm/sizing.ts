import { MAX_PODS, schedulable } from "../catalog/aks";
import type { Workload } from "../sizing/bin-packing";
import { sizeOf } from "../sizing/hardware";
import type { Capacity } from "../util/capacity";
import type { LoginSettings, WorkerSettings } from "./args";
import type { UsersAndAccountsArgs } from "./users/args";

/** The resource requests of the control plane's containers. Soperator also uses the memory as a limit. */
export const CONTAINERS = {
  slurmctld: { milliCpus: 1000, memoryMiB: 3072 },
  slurmdbd: { milliCpus: 500, memoryMiB: 3072 },
  slurmrestd: { milliCpus: 500, memoryMiB: 1024 },
  sconfigcontroller: { milliCpus: 250, memoryMiB: 256 },
  exporter: { milliCpus: 100, memoryMiB: 256 },
  munge: { milliCpus: 100, memoryMiB: 512 },
  sssd: { milliCpus: 100, memoryMiB: 256 },
} satisfies Record<string, Capacity>;

export function loginContainer({ memoryGiB = 4 }: LoginSettings): Capacity {
  return { milliCpus: 1000, memoryMiB: memoryGiB * 1024 };
}

/** The limits for one user on a login node. The remaining memory keeps the other users' sessions alive. */
export function loginUserLimits(login: LoginSettings): { memoryMiB: number; processes: number; tmpGiB: number } {
  const { userMemoryGiB, userProcesses = 4096, tmpGiB = 32 } = login;
  const memoryMiB = userMemoryGiB === undefined ? loginContainer(login).memoryMiB * 0.75 : userMemoryGiB * 1024;
  return { memoryMiB, processes: userProcesses, tmpGiB };
}

export function loginReplicas({ replicas = 1 }: LoginSettings): number {
  return replicas;
}

/** A worker requests all that is available on its node, which also keeps a second worker off that node. */
export function workerContainer(set: WorkerSettings, identities: UsersAndAccountsArgs = {}): Capacity {
  const node = schedulable(sizeOf(set), MAX_PODS.worker);
  const { milliCpus, memoryMiB } = sidecars(identities);
  const reservedMiB = (set.reservedMemoryGiB ?? 0) * 1024;
  return { milliCpus: node.milliCpus - milliCpus, memoryMiB: node.memoryMiB - memoryMiB - reservedMiB };
}

function sidecars({ sssd }: UsersAndAccountsArgs): Capacity {
  return sssd ? plus(CONTAINERS.munge, CONTAINERS.sssd) : CONTAINERS.munge;
}

function plus(one: Capacity, other: Capacity): Capacity {
  return { milliCpus: one.milliCpus + other.milliCpus, memoryMiB: one.memoryMiB + other.memoryMiB };
}

/** The pods that a cluster runs in addition to its workers. */
export function controlPlaneWorkloads(login: LoginSettings, identities: UsersAndAccountsArgs): Workload[] {
  return [
    { name: "slurmctld", replicas: 1, ...plus(CONTAINERS.slurmctld, sidecars(identities)) },
    { name: "slurmdbd", replicas: 1, ...plus(CONTAINERS.slurmdbd, CONTAINERS.munge) },
    { name: "slurmrestd", replicas: 1, ...CONTAINERS.slurmrestd },
    { name: "sconfigcontroller", replicas: 1, ...CONTAINERS.sconfigcontroller },
    { name: "login", replicas: loginReplicas(login), ...plus(loginContainer(login), sidecars(identities)) },
  ];
}
