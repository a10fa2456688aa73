export { controllerStateHidden } from "./controller-state-hidden";
export { jailDriverToken } from "./jail-driver-token";
export { jailPodToken } from "./jail-pod-token";
export { loginProcessLimit } from "./login-process-limit";
export { slurmEgress } from "./slurm-egress";
export { workerSsh } from "./worker-ssh";
