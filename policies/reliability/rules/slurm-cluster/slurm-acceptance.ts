import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";

/** Those of Pulumi's `command` provider fail an update just as a Job does. */
const TASK_KINDS = [Kind.Job, "command:local:Command", "command:remote:Command"];
const SUBMITS_JOB = /\b(srun|sbatch|salloc)\b/;
/** A script in an image cannot be read, so the task's name counts too. */
const TEST_NAME = /acceptance|smoke|test|verif|e2e/i;

function mayProve({ kind, name, props }: Resource): boolean {
  if (props.at("metadata.annotations").member("pulumi.com/skipAwait").isOn) return false;
  const commands = props.at(kind === Kind.Job ? "spec.template.spec.containers" : "create");
  return TEST_NAME.test(name) || props.at("metadata.name").mayContain(TEST_NAME) || commands.mayContain(SUBMITS_JOB);
}

export const slurmAcceptance: StackRule = {
  id: "slurm-acceptance",
  level: "advisory",
  severity: "medium",
  reason:
    "Soperator reports a cluster as available with a broken jail, invalid nodes or a fatal slurm.conf, so the update succeeds although no job can run.",
  fix: 'Add a Job that depends on the cluster, has "acceptance" in its name, and runs srun as an ordinary user.',
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    if (!inventory.isWholeStack) return;
    if (!inventory.all(...TASK_KINDS).some((task) => mayProve(task) && inventory.waitsFor(task, cluster)))
      yield cluster.props.violation("Nothing in this program runs a Slurm job on the cluster.");
  },
};
