import { TOKEN_FOLDER } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { mayMount, pathsCovering, role } from "../../../reading/slurm";

/** /var/run is a link to /run. */
const OVER_TOKEN = [TOKEN_FOLDER, TOKEN_FOLDER.replace(/^\/var/, "")].map(pathsCovering);

export const jailPodToken: StackRule = {
  id: "jail-pod-token",
  level: "advisory",
  severity: "low",
  reason:
    "The jail shows its container's /run, so every user can read the pod's Kubernetes token and use whatever rights that account has or gains.",
  fix: `Mount an emptyDir at ${TOKEN_FOLDER}, in login's customMounts and each node set's customVolumeMounts.`,
  kinds: [Kind.SlurmCluster, Kind.NodeSet],
  *checkAmong(resource, inventory) {
    if (OVER_TOKEN.some((paths) => mayMount(resource, paths))) return;
    const message = "Users can read the pod's token.";
    if (resource.kind === Kind.NodeSet) {
      yield resource.props.at("spec.slurmd.volumes.customVolumeMounts").violation(message);
      return;
    }
    // Login runs as the namespace's default account, and workers as one that Soperator owns.
    const account = inventory.referredTo(resource, Kind.ServiceAccount, "default");
    if (account?.props.at("automountServiceAccountToken").isNotOff ?? true)
      yield role(resource, "login.volumes.customMounts").violation(message);
  },
};
