import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { mayMount } from "../../../reading/slurm";

/** A directive of sshd_config that restricts users, or includes a file that may. */
const LIMITS_USERS = /^[ \t]*((Allow|Deny)(Users|Groups)|ForceCommand|Include)\b/im;
/** A supervisord command that starts sshd with Soperator's sshd_config and no option that restricts users. */
const STARTS_OPEN_SSHD = /^command *= *\S*sshd\b(?!.*(Allow|Deny)(Users|Groups)).*\/mnt\/ssh-configs\/sshd_config/im;

export const workerSsh: StackRule = {
  id: "worker-ssh",
  level: "advisory",
  severity: "medium",
  reason:
    "By default, every Soperator worker runs sshd for all users. An SSH session can use GPUs and memory outside " +
    "Slurm's limits and accounting.",
  fix:
    "Configure sshd with `AllowUsers root`, through spec.configMapRefSshd or spec.configMapRefSupervisord. In a " +
    "stack file, leave isolation.blockSshToWorkers on. " +
    "Users can still enter their jobs with `srun --overlap --jobid`.",
  kinds: [Kind.NodeSet],
  *checkAmong(nodeSet, inventory) {
    // A custom PAM configuration may tie each session to a job, as pam_slurm_adopt does.
    if (mayMount(nodeSet, /^\/etc\/pam\.d(\/|$)/)) return;
    const dataOf = (name: Field): Field | undefined =>
      inventory.referredTo(nodeSet, Kind.ConfigMap, name.text())?.props.at("data");
    const supervisord = nodeSet.props.at("spec.configMapRefSupervisord");
    const sshd = nodeSet.props.at("spec.configMapRefSshd");
    const runsSshd = supervisord.isEmpty || dataOf(supervisord)?.member("supervisord.conf").matches(STARTS_OPEN_SSHD);
    const allowsAllUsers = sshd.isEmpty || dataOf(sshd)?.mayContain(LIMITS_USERS) === false;
    if (runsSshd && allowsAllUsers)
      yield sshd.violation("Any user can connect to these workers over SSH without having a job there.");
  },
};
