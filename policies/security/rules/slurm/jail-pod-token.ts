import { TOKEN_DIRECTORY } from "../../../../components/catalog/aks";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { mayMount, pathsCovering, role } from "../../../reading/slurm";

/** A mount under /run hides the token too, because /var/run is a symbolic link to /run. */
const PATHS_HIDING_TOKEN = [TOKEN_DIRECTORY, TOKEN_DIRECTORY.replace(/^\/var/, "")].map(pathsCovering);

export const jailPodToken: StackRule = {
  id: "jail-pod-token",
  level: "advisory",
  severity: "low",
  reason:
    "Soperator's jail (the shared root file system) exposes the container's /run, so every user can read " +
    "the pod's service account token and use any permissions that the account has or is later granted.",
  fix:
    `Mount an emptyDir volume at ${TOKEN_DIRECTORY}, in login.volumes.customMounts of the SlurmCluster and ` +
    "slurmd.volumes.customVolumeMounts of each NodeSet.",
  kinds: [Kind.SlurmCluster, Kind.NodeSet],
  *checkAmong(resource, inventory) {
    if (PATHS_HIDING_TOKEN.some((paths) => mayMount(resource, paths))) return;
    const message = "Users can read the pod's service account token.";
    if (resource.kind === Kind.NodeSet) {
      yield resource.props.at("spec.slurmd.volumes.customVolumeMounts").violation(message);
      return;
    }
    // Login pods use the namespace's default ServiceAccount, which can turn the token off. Soperator owns the workers'.
    const account = inventory.referredTo(resource, Kind.ServiceAccount, "default");
    if (account?.props.at("automountServiceAccountToken").isNotOff ?? true)
      yield role(resource, "login.volumes.customMounts").violation(message);
  },
};
