export { controllerStatePersistent } from "./controller-state-persistent";
export { homeLocks } from "./home-locks";
export { homesOutsideJail } from "./homes-outside-jail";
export { jailOverwrite } from "./jail-overwrite";
export { jailOwnVolume } from "./jail-own-volume";
export { jailVolume } from "./jail-volume";
export { slurmRootSquash } from "./slurm-root-squash";
