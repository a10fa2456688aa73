import { own } from "../../../../components/util/collections";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { mayShareGroup } from "../../../reading/resource-groups";

/** The start of the zone's name for each private endpoint group ID. The rest depends on the Azure cloud. */
const ZONE_PREFIXES: Record<string, string> = {
  file: "privatelink.file.",
  blob: "privatelink.blob.",
  vault: "privatelink.vaultcore.",
};

function endpointNameOf({ props }: Resource): string | undefined {
  return props.at("privateEndpointName").text();
}

export const privateDnsZone: StackRule = {
  id: "private-dns-zone",
  level: "mandatory",
  severity: "high",
  reason:
    "When a private endpoint is registered in the wrong private DNS zone, the service's host name still resolves to " +
    "its public IP address, where mounts and other connections are refused.",
  fix:
    "Set privateDnsZoneId to the zone for the endpoint's group ID, such as privatelink.file.core.windows.net for " +
    "file.",
  kinds: [Kind.DnsZoneGroup],
  *checkAmong(group, inventory) {
    const endpoint = inventory
      .where(Kind.PrivateEndpoint, endpointNameOf, endpointNameOf(group))
      .find((candidate) => mayShareGroup(group, candidate));
    const [groupId = ""] = endpoint?.props.at("privateLinkServiceConnections").items()[0]?.at("groupIds").texts() ?? [];
    const prefix = own(ZONE_PREFIXES, groupId);
    const configs = group.props.at("privateDnsZoneConfigs");
    const mayMatch = (config: Field): boolean =>
      config
        .at("privateDnsZoneId")
        .text("")
        ?.toLowerCase()
        .includes(`/${prefix ?? ""}`) ?? true;
    if (prefix && !configs.items().some(mayMatch))
      yield configs.violation(`None of these private DNS zones has a name that starts with "${prefix}".`);
  },
};
