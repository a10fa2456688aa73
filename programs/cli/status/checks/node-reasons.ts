// What the reasons mean that Slurm and this package give a node.
export interface Advice {
  readonly cause: string;
  readonly nextStep: string;
}

interface Commands {
  /** Returns the nodes to service. */
  readonly resume: string;
  /** Shows the log of one of their workers. */
  readonly logs: string;
}

export function adviceFor(state: string, reason: string | undefined, { resume, logs }: Commands): Advice {
  const says = (pattern: RegExp): boolean => pattern.test(reason ?? "");
  if (says(/^health check: slurm\.healthCheck/))
    return {
      cause: "The stack's own health check fails on the node.",
      nextStep: "Correct what it reports, or the script. The node returns to service when it passes.",
    };
  if (says(/^replacing the VM /))
    return {
      cause: "An administrator has begun to replace its VM.",
      nextStep: 'Finish the steps of "Replacing a bad node" in docs/administrators/gpus.md.',
    };
  if (says(/^health check: only \d+% of the disk/))
    return {
      cause: "The health check found the node's disk nearly full.",
      nextStep: "Free space in its /tmp. The check then returns it to service.",
    };
  if (says(/^health check:/))
    return {
      cause: "The health check found a fault on the node.",
      nextStep: 'If it stays, follow "Replacing a bad node" in docs/administrators/gpus.md.',
    };
  if (state === "invalid" || says(/^(gres\/gpu|Low (socket|CPUs|RealMemory|TmpDisk))/))
    return {
      cause: "The VM has less hardware than its node set describes.",
      nextStep: `Correct the set's hardware, or replace the VM. Then: ${resume}`,
    };
  if (says(/^ResumeTimeout reached/))
    return {
      cause: "Its VM or its pod did not come in time: no quota, no spot capacity, or a slow image pull.",
      nextStep:
        "Check the pool's quota with azure-slurm preflight. The CronJob keep-nodes returns the node to service.",
    };
  if (says(/^(Prolog|Epilog) error/))
    return { cause: "A prolog or an epilog failed.", nextStep: `Correct what its log shows, and then: ${resume}` };
  if (says(/^Kill task failed/))
    return {
      cause: "A job's processes could not be killed, often because a share or a GPU hangs.",
      nextStep: `Delete the worker's pod, and then: ${resume}`,
    };
  if (says(/^(Not responding|The worker restarted|Node unexpectedly rebooted)/) || state === "not responding")
    return { cause: "slurmd has not reported to the controller. Its pod may have restarted.", nextStep: logs };
  if (state.startsWith("drain") && reason === undefined)
    return {
      cause: "The health check drained it as it started, and Slurm has erased the reason.",
      nextStep: "Run this again in two minutes, when the next check has given the reason or ended the drain.",
    };
  if (state === "unrecognized")
    return { cause: "Slurm gives a state that this version does not know.", nextStep: "Run sinfo." };
  return { cause: "An administrator or a script took it out of service.", nextStep: `When that is over: ${resume}` };
}
