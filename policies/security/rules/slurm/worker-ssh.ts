import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { mayMount } from "../../../reading/slurm";

const LIMITS_USERS = /^[ \t]*((Allow|Deny)(Users|Groups)|ForceCommand|Include)\b/im;
/** A command of supervisord that starts sshd with its config file, and with no option that limits users. */
const STARTS_OPEN_SSHD = /^command *= *\S*sshd\b(?!.*(Allow|Deny)(Users|Groups)).*\/mnt\/ssh-configs\/sshd_config/im;

export const workerSsh: StackRule = {
  id: "worker-ssh",
  level: "advisory",
  severity: "medium",
  reason:
    "Each worker runs sshd for all users, and such a session takes GPUs and memory outside Slurm's limits and accounting.",
  fix: "Give sshd `AllowUsers root`, through configMapRefSshd or configMapRefSupervisord; in a stack file, leave isolation.blockSshToWorkers on. Users can enter their jobs with `srun --overlap --jobid`.",
  kinds: [Kind.NodeSet],
  *checkAmong(set, inventory) {
    // A PAM module can tie each session to a job.
    if (mayMount(set, /^\/etc\/pam\.d(\/|$)/)) return;
    const dataOf = (name: Field): Field | undefined =>
      inventory.referredTo(set, Kind.ConfigMap, name.text())?.props.at("data");
    const supervisord = set.props.at("spec.configMapRefSupervisord");
    const sshd = set.props.at("spec.configMapRefSshd");
    const runsSshd = supervisord.isEmpty || dataOf(supervisord)?.member("supervisord.conf").matches(STARTS_OPEN_SSHD);
    const admitsAll = sshd.isEmpty || dataOf(sshd)?.mayContain(LIMITS_USERS) === false;
    if (runsSshd && admitsAll) yield sshd.violation("Any user can sign in to these workers without a job.");
  },
};
