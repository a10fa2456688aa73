import { NETAPP } from "../../../../components/catalog/file-systems";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { subnetUsedBy } from "../../../reading/network";

export const netappSubnet: StackRule = {
  id: "netapp-subnet",
  level: "mandatory",
  severity: "high",
  reason: "Azure NetApp Files rejects a volume in a subnet that is not delegated to it.",
  fix: "Use a dedicated subnet with a delegation whose serviceName is Microsoft.NetApp/volumes.",
  kinds: [Kind.NetAppVolume],
  *checkAmong(volume, inventory) {
    const id = volume.props.at("subnetId");
    const delegations = subnetUsedBy(volume, id, inventory)?.props.at("delegations").items();
    if (delegations?.every((delegation) => delegation.at("serviceName").isNot(NETAPP.delegation)))
      yield id.violation("The subnet is not delegated to Azure NetApp Files.");
  },
};
