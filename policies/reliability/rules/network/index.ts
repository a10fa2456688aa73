export { bastionSecurityRules } from "./bastion-security-rules";
export { bastionSettings } from "./bastion-settings";
export { inlineChildren } from "./inline-children";
export { peeringOrder } from "./peering-order";
export { privateDnsZone } from "./private-dns-zone";
export { publicAddressSku } from "./public-address-sku";
export { subnetOrder } from "./subnet-order";
export { subnetRanges } from "./subnet-ranges";
