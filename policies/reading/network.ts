import { parseCidr, WIDEST_ALLOWED_PREFIX, type Cidr } from "../../components/util/cidr";
import type { Field } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind } from "../engine/kinds";
import type { Resource } from "../engine/resource";
import { mayBeInGroupOf } from "./resource-groups";

/** Whether an address, range or service tag stands for the whole internet, or much of it. */
export function isEveryone(source: string): boolean {
  const prefixLength = Number(/\/(\d+)$/.exec(source.trim())?.[1]);
  return (
    /^(\*|any|internet|0\.0\.0\.0)$/i.test(source.trim()) ||
    (prefixLength < WIDEST_ALLOWED_PREFIX && !/^f[cd]/i.test(source))
  );
}

/** The entries of a field that Azure has in a singular and a plural form. */
export function oneOrMany(parent: Field, singular: string, plural: string): Field[] {
  return [...parent.at(singular).items(), ...parent.at(plural).items()];
}

export function rangesIn(fields: readonly Field[]): Cidr[] {
  return fields.flatMap((field) => parseCidr(field.text() ?? "") ?? []);
}

export function subnetPrefixes(subnet: Field): Field[] {
  return oneOrMany(subnet, "addressPrefix", "addressPrefixes");
}

/** The subnets that a network has inline, or the subnet that a resource is. */
export function subnetsOf({ kind, props }: Resource): Field[] {
  return kind === Kind.Subnet ? [props] : props.at("subnets").items();
}

export function isSubnetNamed(subnet: Field, ...names: string[]): boolean {
  return subnet.at("subnetName").is(...names) || subnet.at("name").is(...names);
}

function networkNameOf({ props }: Resource): string | undefined {
  return props.at("virtualNetworkName").text()?.toLowerCase();
}

/** A network's name is unique only within its resource group. */
function networkKey(resource: Resource): string | undefined {
  const name = networkNameOf(resource);
  return name && `${resource.props.at("resourceGroupName").text()?.toLowerCase() ?? ""}/${name}`;
}

/** A subnet's network, if it is declared, and all that network's subnets. Neither where several networks could be meant. */
export function familyOf(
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

/** The Subnet resource that a resource names by its id, or, while that is unknown, that it depends on. */
export function subnetUsedBy(resource: Resource, id: Field, inventory: Inventory): Resource | undefined {
  if (id.text() !== undefined) return subnetWithId(id, inventory);
  const [subnet, another] = inventory.all(Kind.Subnet).filter((candidate) => inventory.dependsOn(resource, candidate));
  return another ? undefined : subnet;
}

/** The inbound rules that a security group has inline, or that a resource is. */
export function inboundRules({ kind, props }: Resource): Field[] {
  const rules = kind === Kind.SecurityRule ? [props] : props.at("securityRules").items();
  return rules.filter((rule) => rule.at("direction").is("Inbound"));
}

/** The source by which a rule matches everyone. */
export function openSource(rule: Field): Field | undefined {
  return oneOrMany(rule, "sourceAddressPrefix", "sourceAddressPrefixes").find((source) =>
    isEveryone(source.text() ?? ""),
  );
}

/** Whether a rule's ports, ranges and lists of them take in a TCP port. */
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
