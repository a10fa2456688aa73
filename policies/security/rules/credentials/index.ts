export { credentialsInCustomData } from "./credentials-in-custom-data";
export { credentialsInHelmValues } from "./credentials-in-helm-values";
export { credentialsInManifest } from "./credentials-in-manifest";
export { defaultPassword } from "./default-password";
export { secretInFile } from "./secret-in-file";
