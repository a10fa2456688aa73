export { nsgAnySource } from "./nsg-any-source";
export { nsgOpenPorts } from "./nsg-open-ports";
export { privateEndpointFiltered } from "./private-endpoint-filtered";
export { subnetSecurityGroup } from "./subnet-security-group";
