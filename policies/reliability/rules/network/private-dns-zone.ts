import { own } from "../../../../components/util/collections";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { mayShareGroup } from "../../../reading/resource-groups";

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
    "A private endpoint that registers in the wrong zone leaves its service's name on the public address, where mounts are refused.",
  fix: "Use the zone of the endpoint's group, such as privatelink.file.core.windows.net.",
  kinds: [Kind.DnsZoneGroup],
  *checkAmong(group, inventory) {
    const endpoint = inventory
      .where(Kind.PrivateEndpoint, endpointNameOf, endpointNameOf(group))
      .find((candidate) => mayShareGroup(group, candidate));
    const [service = ""] = endpoint?.props.at("privateLinkServiceConnections").items()[0]?.at("groupIds").texts() ?? [];
    const prefix = own(ZONE_PREFIXES, service);
    const configs = group.props.at("privateDnsZoneConfigs");
    const mayFit = (config: Field): boolean =>
      config
        .at("privateDnsZoneId")
        .text("")
        ?.toLowerCase()
        .includes(`/${prefix ?? ""}`) ?? true;
    if (prefix && !configs.items().some(mayFit)) yield configs.violation(`No zone here starts with ${prefix}`);
  },
};
