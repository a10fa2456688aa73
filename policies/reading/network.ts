import { parseCidr, WIDEST_ALLOWED_PREFIX, type Cidr } from "../../components/util/cidr";
import type { Field } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind } from "../engine/kinds";
import type { Resource } from "../engine/resource";
import { mayBeInGroupOf } from "./resource-groups";

/** Whether an IP address, CIDR range or service tag covers the whole internet, or a large part of it. */
export function coversInternet(source: string): boolean {
  const text = source.trim();
  const prefixLength = Number(/\/(\d+)$/.exec(text)?.[1]);
  const isPrivateIpv6 = /^f[cd]/i.test(text);
  return /^(\*|any|internet|0\.0\.0\.0)$/i.test(text) || (prefixLength < WIDEST_ALLOWED_PREFIX && !isPrivateIpv6);
}

/** The entries of a setting that Azure takes in two fields, such as `addressPrefix` and `addressPrefixes`. */
export function oneOrMany(parent: Field, singular: string, plural: string): Field[] {
  return [...parent.at(singular).items(), ...parent.at(plural).items()];
}

export function rangesIn(fields: readonly Field[]): Cidr[] {
  return fields.flatMap((field) => parseCidr(field.text() ?? "") ?? []);
}

export function subnetPrefixes(subnet: Field): Field[] {
  return oneOrMany(subnet, "addressPrefix", "addressPrefixes");
}

/** The subnets that a resource declares: a Subnet itself, or a virtual network's inline subnets. */
export function subnetsOf({ kind, props }: Resource): Field[] {
  return kind === Kind.Subnet ? [props] : props.at("subnets").items();
}

export function isSubnetNamed(subnet: Field, ...names: string[]): boolean {
  return subnet.at("subnetName").is(...names) || subnet.at("name").is(...names);
}

function networkNameOf({ props }: Resource): string | undefined {
  return props.at("virtualNetworkName").text()?.toLowerCase();
}

/** Identifies a virtual network by resource group and name, because the name alone is not unique. */
function networkKey(resource: Resource): string | undefined {
  const name = networkNameOf(resource);
  return name && `${resource.props.at("resourceGroupName").text()?.toLowerCase() ?? ""}/${name}`;
}

/**
 * A subnet's virtual network, if the stack declares it, and all Subnet resources of that network.
 * Both are left out when more than one virtual network matches.
 */
export function networkAndSubnetsOf(
  subnet: Resource,
  inventory: Inventory,
): { network?: Resource; siblings: readonly Resource[] } {
  const [network, another] = inventory.where(Kind.VirtualNetwork, networkKey, networkKey(subnet));
  return another
    ? { siblings: [] }
    : { network, siblings: inventory.where(Kind.Subnet, networkKey, networkKey(subnet)) };
}

function subnetKey(subnet: Resource): string {
  return `${networkNameOf(subnet) ?? ""}/subnets/${subnet.props.at("subnetName").text()?.toLowerCase() ?? ""}`;
}

export function subnetWithId(id: Field, inventory: Inventory): Resource | undefined {
  const [, key] = /\/resourcegroups\/[^/]+\/.*\/virtualnetworks\/(.+)/.exec(id.text()?.toLowerCase() ?? "") ?? [];
  return inventory.where(Kind.Subnet, subnetKey, key).find((subnet) => mayBeInGroupOf(id, subnet));
}

/** The Subnet with the given id. While the id is unknown, it is the only Subnet that the resource depends on. */
export function subnetUsedBy(resource: Resource, id: Field, inventory: Inventory): Resource | undefined {
  if (id.text() !== undefined) return subnetWithId(id, inventory);
  const [subnet, another] = inventory.all(Kind.Subnet).filter((candidate) => inventory.dependsOn(resource, candidate));
  return another ? undefined : subnet;
}

/** The inbound rules that a resource declares: a SecurityRule itself, or a network security group's inline rules. */
export function inboundRules({ kind, props }: Resource): Field[] {
  const rules = kind === Kind.SecurityRule ? [props] : props.at("securityRules").items();
  return rules.filter((rule) => rule.at("direction").is("Inbound"));
}

/** The first source address prefix of a security rule that covers the internet, if there is one. */
export function openSource(rule: Field): Field | undefined {
  return oneOrMany(rule, "sourceAddressPrefix", "sourceAddressPrefixes").find((source) =>
    coversInternet(source.text() ?? ""),
  );
}

/** Whether a security rule's protocol and destination port ranges include a TCP port. */
export function coversTcpPort(rule: Field, port: number): boolean {
  const ranges = oneOrMany(rule, "destinationPortRange", "destinationPortRanges").flatMap(
    (field) => field.text()?.split(",") ?? [],
  );
  return (
    rule.at("protocol").is("*", "Tcp") &&
    ranges.some((range) => {
      const [low, high = low] = range.split("-").map(Number);
      return range.trim() === "*" || (Number(low) <= port && port <= Number(high));
    })
  );
}
