import * as core from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { AKS } from "../catalog/aks";
import { SOPERATOR } from "../catalog/soperator";
import { environment, scheduling } from "../common/kubernetes";
import type { Options } from "../common/options";
import { sortedUnique } from "../util/collections";
import type { SlurmClusterArgs } from "./args";
import { scriptPath } from "./cluster-files";
import { byName, container, ON_CONTROL_NODES, server, sssdFields } from "./containers";
import { withoutGpuWait } from "./gpu-libraries";
import { slurmImages } from "./images";
import { jailMounts, NO_TOKEN, scriptMount, type PodMount } from "./jail-mounts";
import { LOAD_BALANCER_IDLE_TIMEOUT } from "./public-login";
import type { LoginRole, SssdReferences } from "./resource-types";
import { REVISION_VARIABLE, revisionOf } from "./revisions";
import { CONTAINERS, loginContainer, loginReplicas, loginUserLimits } from "./sizing";

/** The fields of the login role that end up in its pods. */
type LoginPod = Omit<LoginRole, "size" | "sshRootPublicKeys" | "sshdServiceType" | "sshdServiceAnnotations">;

export function loginRole(args: SlurmClusterArgs, sssd: SssdReferences | undefined): LoginRole {
  const { login = {}, loginAddress } = args;
  const pod = loginPod(args, sssd);
  const revision = environment({ [REVISION_VARIABLE]: loginRevision(args, sssd) });
  return {
    ...pod,
    sshd: { ...pod.sshd, customEnv: [...(pod.sshd.customEnv ?? []), ...revision] },
    size: loginReplicas(login),
    sshRootPublicKeys: sortedUnique((login.rootSshPublicKeys ?? []).map((key) => key.trim())),
    sshdServiceType: "LoadBalancer",
    sshdServiceAnnotations: {
      [AKS.internalLoadBalancerAnnotation]: "true",
      ...(loginAddress !== undefined && { "service.beta.kubernetes.io/azure-load-balancer-ipv4": loginAddress }),
      ...LOAD_BALANCER_IDLE_TIMEOUT,
    },
  };
}

export function loginRevision(args: SlurmClusterArgs, sssd: SssdReferences | undefined): pulumi.Output<string> {
  return revisionOf([loginPod(args, sssd), scheduling(args.placement), args.jailClaimName, jailMounts(args)]);
}

/** The mounts of a login node outside the jail. */
export function loginMounts(args: SlurmClusterArgs): PodMount[] {
  return [scriptMount(args, "scripts-for-sshd"), NO_TOKEN];
}

function loginPod(args: SlurmClusterArgs, sssd: SssdReferences | undefined): LoginPod {
  const { login = {} } = args;
  const images = slurmImages(args, "workers");
  const { memoryMiB, processes, tmpGiB } = loginUserLimits(login);
  return {
    ...ON_CONTROL_NODES,
    ...sssdFields(images.sssd, sssd),
    sshd: {
      ...server(images.sshd, loginContainer(login), SOPERATOR.ports.ssh),
      command: [scriptPath("start-login.sh")],
      customEnv: environment({ USER_MEMORY_MIB: String(memoryMiB), TMP_GIB: String(tmpGiB), ...withoutGpuWait(args) }),
      securityLimitsConfig: `* - nproc ${processes}\n`,
    },
    munge: container(images.munge, CONTAINERS.munge),
    volumes: {
      jail: { volumeSourceName: SOPERATOR.jailVolume },
      jailSubMounts: jailMounts(args).map(byName),
      customMounts: loginMounts(args).map(byName),
    },
  };
}

/**
 * Creates a Service for each login node's bare host name, such as `login-0`. The controller connects to that name to
 * tell a waiting `srun` that its step can start, and its pod has no DNS search path that resolves it. Without these
 * Services, such a step waits for three minutes.
 */
export function nameLoginNodes(name: string, args: SlurmClusterArgs, options: Options): pulumi.Resource[] {
  const { namespace } = args;
  return Array.from({ length: loginReplicas(args.login ?? {}) }, (_, index) => {
    const host = `login-${index}`;
    const externalName = pulumi.interpolate`${host}.${args.name}-login-headless-svc.${namespace}.svc.cluster.local`;
    const spec = { type: "ExternalName", externalName };
    return new core.Service(`${name}-${host}`, { metadata: { name: host, namespace }, spec }, options);
  });
}
