// Azure's response to a GET: the inputs, the computed outputs, and the later effects of other resources.
import { deployedPoolId } from "./races";
import { kindOf } from "./resource-types";

const ADDED = {
  "network:PublicIPAddress": ({ id }, all) => {
    const gateway = all("network:NatGateway").find(({ inputs }) => JSON.stringify(inputs).includes(`"${id}"`));
    return { idleTimeoutInMinutes: 4, publicIPAddressVersion: "IPv4", natGateway: gateway && { id: gateway.id } };
  },
  "network:VirtualNetworkPeering": ({ id, inputs }, all) => {
    const isConnected = all("network:VirtualNetworkPeering").some(
      (other) =>
        other.id.startsWith(`${inputs.remoteVirtualNetwork.id}/`) &&
        id.startsWith(`${other.inputs.remoteVirtualNetwork.id}/`),
    );
    return isConnected
      ? { peeringState: "Connected", peeringSyncLevel: "FullyInSync" }
      : { peeringState: "Initiated", peeringSyncLevel: "RemoteNotInSync" };
  },
  "network:PrivateEndpoint": ({ id }, all) => {
    const hasZone = all("network:PrivateDnsZoneGroup").some((group) => group.id.startsWith(`${id}/`));
    return { customDnsConfigs: hasZone ? [] : [{ fqdn: "service.invalid", ipAddresses: ["198.51.100.1"] }] };
  },
  "resources:Deployment": ({ inputs, hasFailed }) => ({
    provisioningState: undefined,
    properties: { ...inputs.properties, provisioningState: hasFailed ? "Failed" : "Succeeded" },
  }),
  "containerservice:AgentPool": ({ inputs }) => ({
    osDiskType: inputs.osDiskType ?? "Managed",
    kubeletDiskType: "OS",
    scaleDownMode: "Delete",
    powerState: { code: "Running" },
  }),
  "containerservice:ManagedCluster": ({ id, inputs }, all) => {
    const deployed = (name) =>
      all("resources:Deployment").find(
        (other) => deployedPoolId(other.id, other.inputs) === `${id}/agentPools/${name}`,
      );
    const inline = inputs.agentPoolProfiles
      .filter(({ mode }) => mode === "System")
      .map((pool) => ({ ...pool, ...deployed(pool.name)?.inputs.properties.parameters.pool.value }));
    const others = all("containerservice:AgentPool")
      .filter((pool) => pool.id.startsWith(`${id}/`))
      .map(({ inputs: { agentPoolName: name, mode, count, vmSize } }) => ({
        name,
        mode,
        count,
        vmSize,
        powerState: { code: "Running" },
      }));
    return { agentPoolProfiles: [...inline, ...others] };
  },
};

/** A test can make Azure report something new by putting `reported` into a resource's record. */
export function responseFor(record, store) {
  const all = (kind) => store.live().filter(({ type = "" }) => kindOf(type) === kind);
  const added = ADDED[kindOf(record.type)]?.(record, all);
  const provisioningState = record.hasFailed ? "Failed" : "Succeeded";
  return JSON.parse(
    JSON.stringify({ ...record.inputs, ...record.computed, provisioningState, ...added, ...record.reported }),
  );
}
