import * as privatedns from "@pulumi/azure-native/privatedns";
import * as pulumi from "@pulumi/pulumi";
import { resourceId } from "../../catalog/azure-ids";
import { apiServerDnsZone, cloudOf, storageDnsZone } from "../../catalog/clouds";
import { TOKENS } from "../../catalog/resource-types";
import { replacingFixedFields, type Options } from "../../common/options";
import { after } from "../../common/ordering";
import { sortedEntries } from "../../util/collections";
import { DnsZone, type NetworkArgs } from "./args";
import { providerFor } from "./other-subscription";

const MAX_DNS_TAGS = 15;

interface ZoneSpec {
  readonly kind: DnsZone;
  readonly vnetId: pulumi.Input<string>;
}

interface Link
  extends ZoneSpec, Pick<privatedns.VirtualNetworkLinkArgs, "resourceGroupName" | "privateZoneName" | "tags"> {
  readonly linkName: string;
}

export function zoneDomain(kind: DnsZone, name: string, location: string): string {
  if (kind === DnsZone.Kubernetes) return apiServerDnsZone(name, location);
  return kind === DnsZone.Vault ? cloudOf(location).vaultZone : storageDnsZone(kind, location);
}

/** Returns the id of a new or an existing zone, which resolves once the zone is linked to the network. */
export function provideDnsZone(
  name: string,
  args: NetworkArgs,
  spec: ZoneSpec,
  options: Options,
): pulumi.Output<string> {
  const zoneName = `${name}-${spec.kind}`;
  const existingId = args.existingDnsZones?.[spec.kind];
  if (existingId === undefined) return createZone(zoneName, args, spec, options);
  if (args.existingSubnets) return pulumi.output(existingId);

  const zone = pulumi.output(existingId).apply((id) => resourceId(id, "a private DNS zone"));
  const inZone = { resourceGroupName: zone.resourceGroupName, privateZoneName: zone.name, tags: dnsTags(args) };
  const provider = providerFor(zoneName, zone.subscriptionId, options.parent);
  const link = { ...spec, ...inZone, linkName: `vnet-${args.name}` };
  return after(existingId, createLink(zoneName, link, { ...options, provider }));
}

/** Creates a zone, and links it to the network and to the peered networks that ask for it. */
function createZone(name: string, args: NetworkArgs, spec: ZoneSpec, options: Options): pulumi.Output<string> {
  const { kind } = spec;
  const domain = pulumi.output(args.location).apply((location) => zoneDomain(kind, args.name, location));
  const inGroup = { resourceGroupName: args.resourceGroupName, tags: dnsTags(args) };
  const zone = new privatedns.PrivateZone(name, { ...inGroup, location: "global", privateZoneName: domain }, options);
  const inZone = { ...spec, ...inGroup, privateZoneName: after(domain, zone) };

  for (const [key, { dnsZones, vnetId }] of sortedEntries(args.peerings)) {
    // Only pods use Blob Storage, and most hubs have that zone already.
    const isWanted = dnsZones?.includes(kind) ?? kind !== DnsZone.Blob;
    if (isWanted) createLink(name, { ...inZone, linkName: `peer-${key}`, vnetId }, options);
  }
  return after(zone.id, createLink(name, { ...inZone, linkName: "own" }, options));
}

function createLink(name: string, { kind, vnetId, linkName, ...inZone }: Link, options: Options): pulumi.Resource {
  return new privatedns.VirtualNetworkLink(
    `${name}-${linkName}`,
    {
      ...inZone,
      location: "global",
      virtualNetworkLinkName: linkName,
      virtualNetwork: { id: vnetId },
      registrationEnabled: false,
      // These zones have the same name throughout Azure, and would otherwise hide other teams' accounts and vaults.
      resolutionPolicy: kind === DnsZone.Kubernetes ? undefined : "NxDomainRedirect",
    },
    replacingFixedFields(options, TOKENS.DnsZoneLink),
  );
}

/** DNS zones accept fewer tags than other resources, and no special characters in a tag's name. */
function dnsTags({ tags = {} }: NetworkArgs): pulumi.Output<Record<string, string>> {
  return pulumi.output(tags).apply((all) => {
    const plain = sortedEntries(all).filter(([name]) => /^[a-z][\w.-]*$/i.test(name));
    return Object.fromEntries(plain.slice(0, MAX_DNS_TAGS));
  });
}
