export { vmManagedDisks } from "./vm-managed-disks";
export { vmPasswordSignIn } from "./vm-password-sign-in";
export { vmPublicAddress } from "./vm-public-address";
