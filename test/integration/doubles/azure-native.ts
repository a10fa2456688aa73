// A double of the azure-native provider, modelled on its pkg/provider/provider.go, in front of a double of Azure.
import * as messages from "@pulumi/pulumi/proto/provider_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { isRecord } from "../../../components/util/collections";
import { simulateCall } from "../../../programs/offline/simulator";
import { AzureError, isRetried } from "./azure/errors";
import { OWN_SUBSCRIPTION, resourceManager } from "./azure/resource-manager";
import { idOf, inputFields, replacingFields, withName } from "./azure/resource-types";
import { azureStore } from "./azure/store";
import { diffResponse, fromStruct, identityOf, initFailure, serveResourceProvider, toStruct } from "./protocol";

/** The provider waits 20, 60 and 120 seconds. These delays are multiples of the duration of a write. */
const RETRY_DELAYS = [1, 3, 6];

const store = azureStore(process.env.AZURE_DOUBLE_FOLDER);
const azure = resourceManager(store);
let subscriptionId;

async function withRetries(send) {
  for (const delay of RETRY_DELAYS) {
    try {
      return await send();
    } catch (error) {
      if (!isRetried(error)) throw error;
      await sleep(delay * store.settings().writeMs);
    }
  }
  return send();
}

/** Returns the resource as it is read back. If Azure accepts the write and then fails, it is still saved in state. */
async function write(resource) {
  try {
    await withRetries(() => azure.put(resource));
  } catch (error) {
    throw error.isAccepted ? initFailure(error, resource.id, resource.inputs, azure.get(resource.id)) : error;
  }
  return toStruct(azure.get(resource.id));
}

/** A refresh cannot read inputs. It copies into them whatever has changed between two responses. */
function withChanges(input, before, now) {
  if (isDeepStrictEqual(before, now)) return input;
  if ([input, before, now].every(Array.isArray))
    return now.map((item, index) => (index in input ? withChanges(input[index], before[index], item) : item));
  if (![input, before, now].every(isRecord)) return now;
  const keys = Object.keys({ ...input, ...before, ...now });
  return Object.fromEntries(keys.map((key) => [key, withChanges(input[key], before[key], now[key])]));
}

function refreshedInputs(request, response) {
  const fields = inputFields(identityOf(request).type);
  const settable = (all) => ({
    ...Object.fromEntries(fields.map((field) => [field, all[field]])),
    ...(all.properties && { properties: { ...all.properties, provisioningState: undefined } }),
  });
  return withChanges(
    fromStruct(request.getInputs()),
    settable(fromStruct(request.getProperties())),
    settable(response),
  );
}

serveResourceProvider("azure-native", {
  configure: (config) => void (subscriptionId = config.subscriptionId ?? OWN_SUBSCRIPTION),

  check: (request) => {
    const { type, name } = identityOf(request);
    const inputs = withName(type, name, fromStruct(request.getOlds()), fromStruct(request.getNews()));
    return new messages.CheckResponse().setInputs(toStruct(inputs));
  },

  diff: (request) => {
    const response = diffResponse(request, replacingFields(identityOf(request).type));
    const isRandomlyNamed = fromStruct(request.getOldInputs()).__createBeforeDelete;
    return response.setDeletebeforereplace(response.getReplacesList().length > 0 && !isRandomlyNamed);
  },

  create: async (request) => {
    if (request.getPreview()) return new messages.CreateResponse().setProperties(request.getProperties());
    const { type } = identityOf(request);
    const inputs = fromStruct(request.getProperties());
    const id = idOf(type, inputs, subscriptionId);
    if (store.get(id)) throw new Error(`cannot create already existing resource '${id}'`);
    return new messages.CreateResponse().setId(id).setProperties(await write({ type, id, inputs }));
  },

  read: (request) => {
    const id = request.getId();
    const response = azure.get(id);
    if (!response) return new messages.ReadResponse();
    const isImport = Object.keys(fromStruct(request.getInputs())).length === 0;
    const inputs = isImport ? store.get(id).inputs : refreshedInputs(request, response);
    return new messages.ReadResponse().setId(id).setInputs(toStruct(inputs)).setProperties(toStruct(response));
  },

  update: async (request) => {
    const inputs = fromStruct(request.getNews());
    const outputs = request.getPreview()
      ? toStruct({ name: fromStruct(request.getOlds()).name, ...inputs })
      : await write({ type: identityOf(request).type, id: request.getId(), inputs });
    return new messages.UpdateResponse().setProperties(outputs);
  },

  delete: async (request) => {
    await withRetries(() => azure.delete(request.getId()));
    return new Empty();
  },

  invoke: (request) => {
    const args = fromStruct(request.getArgs());
    const cluster = idOf("azure-native:containerservice:ManagedCluster", args, subscriptionId);
    if (request.getTok().includes(":containerservice:") && !store.get(cluster))
      throw new AzureError(404, "ResourceNotFound", cluster);
    return new messages.InvokeResponse().setReturn(toStruct(simulateCall(request.getTok(), args)));
  },
});
