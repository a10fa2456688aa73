import { lustreAddresses } from "../../../../components/catalog/file-systems";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { rangesIn, subnetPrefixes, subnetUsedBy } from "../../../reading/network";

export const lustreSubnet: StackRule = {
  id: "lustre-subnet",
  level: "mandatory",
  severity: "high",
  reason: "A Lustre file system takes more addresses the larger it is, and its subnet cannot change.",
  fix: "Give it a larger subnet: a /27 up to 16 TiB, a /24 up to 196.",
  kinds: [Kind.Lustre],
  *checkAmong(fileSystem, inventory) {
    const [id, sizeTiB] = [fileSystem.props.at("filesystemSubnet"), fileSystem.props.at("storageCapacityTiB").number()];
    const subnet = subnetUsedBy(fileSystem, id, inventory);
    const [range] = subnet ? rangesIn(subnetPrefixes(subnet.props)) : [];
    if (range && range.size < lustreAddresses(sizeTiB)) yield id.violation("The subnet is too small.");
  },
};
