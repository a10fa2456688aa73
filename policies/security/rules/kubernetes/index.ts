export { podCapabilities } from "./pod-capabilities";
export { podSeccomp } from "./pod-seccomp";
export { publicLoadBalancer } from "./public-load-balancer";
export { roleListsSecrets } from "./role-lists-secrets";
export { unpinnedChart } from "./unpinned-chart";
export { unpinnedImage } from "./unpinned-image";
