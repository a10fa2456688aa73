// Azure's side of the double. It rejects what Azure is documented or reported to reject, and models nothing else.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { simulateCall, simulateResource } from "../../../../programs/offline/simulator";
import { AzureError } from "./errors";
import { conflictBetween, locksOf, notReadyError, readinessMs } from "./races";
import { kindOf } from "./resource-types";
import { responseFor } from "./responses";

export const { subscriptionId: OWN_SUBSCRIPTION } = simulateCall("azure-native:authorization:getClientConfig", {});

/** A resource's parent and the resources that it refers to. Those in another subscription are assumed to exist. */
function prerequisitesOf({ id, inputs }) {
  const container = id.replace(/(\/providers\/[^/]+)?\/[^/]+\/[^/]+$/, "");
  const named = JSON.stringify(inputs).match(/\/subscriptions\/[^"\\]+/g) ?? [];
  return [container, ...named].filter((other) =>
    other.startsWith(`/subscriptions/${OWN_SUBSCRIPTION}/resourceGroups/`),
  );
}

export function resourceManager(store) {
  function race(error) {
    if (!error) return;
    store.refusals.put({ id: randomUUID(), code: error.code, message: error.message });
    if (!store.settings().forgivesRaces) throw error;
  }

  async function operate(resource, write) {
    const locks = locksOf(resource);
    if (Object.values(locks).every((held) => !Array.isArray(held) || held.length === 0)) return write();
    for (const running of store.operations.all()) race(conflictBetween(locks, running));
    store.operations.put(locks);
    try {
      await sleep(store.settings().writeMs);
      return write();
    } finally {
      store.operations.remove(locks.id);
    }
  }

  function validate({ type, id, inputs }) {
    const missing = prerequisitesOf({ id, inputs }).find((other) => !store.get(other));
    if (missing) throw new AzureError(404, "ResourceNotFound", missing);
    const kind = kindOf(type);
    if (kind === "keyvault:Vault" && store.softDeleted.get(inputs.vaultName))
      throw new AzureError(409, "VaultAlreadyExists", "A soft-deleted vault has this name.");
    if (kind === "containerservice:ManagedCluster") validateCluster(id, inputs);
    if (kind === "containerservice:AgentPool") validatePool(id, inputs);
  }

  function validateCluster(id, { kubernetesVersion, agentPoolProfiles }) {
    if (!store.get(id) && Number(kubernetesVersion.split(".")[1]) < store.settings().oldestMinor)
      throw new AzureError(400, "K8sVersionNotSupported", kubernetesVersion);
    const unknown = agentPoolProfiles.find(
      ({ name, mode }) => mode !== "System" && !store.get(`${id}/agentPools/${name}`),
    );
    if (unknown) throw new AzureError(400, "BadRequest", `A new agent pool was introduced: ${unknown.name}.`);
  }

  function validatePool(id, inputs) {
    const old = store.get(id)?.inputs ?? inputs;
    const changed = ["availabilityZones", "scaleSetPriority", "osDiskSizeGB", "maxPods", "vnetSubnetID"].find(
      (field) => `${old[field]}` !== `${inputs[field]}`,
    );
    if (changed) throw new AzureError(400, "PropertyChangeNotAllowed", changed);
  }

  function newRecord(resource) {
    const { computed } = simulateResource({ ...resource, name: "", seed: randomUUID() });
    const delay = readinessMs(resource);
    const isRole = resource.type.includes(":Role");
    // Only a role reports its creation time, so only its propagation delay can be shortened.
    const readyAt = Date.now() + (isRole ? store.settings().propagationMs : delay);
    const createdOn = isRole ? new Date(readyAt - delay).toISOString() : undefined;
    return { readyAt, computed: { ...computed, name: resource.id.split("/").pop(), createdOn } };
  }

  function save(resource) {
    const { agentPoolProfiles, vmSize } = resource.inputs;
    const size = agentPoolProfiles?.[0].vmSize ?? vmSize;
    const hasFailed = store.settings().soldOut.includes(size);
    store.put({ ...(store.get(resource.id) ?? newRecord(resource)), ...resource, hasFailed });
    if (hasFailed) throw new AzureError(200, "ZonalAllocationFailed", size, true);
    // Creating a cluster takes longer than anything else needs to get ready.
    if (agentPoolProfiles) for (const other of store.live()) store.put({ ...other, readyAt: 0 });
  }

  return {
    get: (id) => store.get(id) && responseFor(store.get(id), store),

    async put(resource) {
      validate(resource);
      race(notReadyError(resource, store));
      await operate(resource, () => save(resource));
    },

    async delete(id) {
      const resource = store.get(id);
      if (!resource) return;
      const kind = kindOf(resource.type);
      if (kind === "keyvault:Secret") throw new AzureError(403, "ForbiddenByFirewall", "Deleting uses the data plane.");
      const isInside = (other) => other.id.startsWith(`${id}/`);
      const user = store.live().find((other) => !isInside(other) && prerequisitesOf(other).includes(id));
      if (user) throw new AzureError(400, "InUse", `${id} is needed by ${user.id}`);
      // Deleting a deployment only removes it from the history.
      if (kind === "resources:Deployment") return store.remove(id);
      await operate(resource, () => {
        for (const gone of [resource, ...store.live().filter(isInside)]) store.remove(gone.id);
        if (kind === "keyvault:Vault") store.softDeleted.put({ id: resource.inputs.vaultName });
      });
    },
  };
}
