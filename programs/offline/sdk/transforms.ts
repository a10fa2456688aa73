// Applies a program's `transforms`, as the engine does and Pulumi's mocks do not: by calling back into the program.
import type { Callback } from "@pulumi/pulumi/proto/callback_pb";
import type { ResourceRequest, Transform } from "./engine";
import { usingSdk, type Internals } from "./internals";
import { fromStruct, toStruct } from "./messages";

const ACTIVITY = "calling a transform";

export function decodeTransform(sdk: Internals, callback: Callback): Transform {
  return async (request) => {
    const message = usingSdk(ACTIVITY, () => encodeRequest(sdk, request));
    const response = await invoke(sdk, callback, message);
    return { ...request, ...usingSdk(ACTIVITY, () => decodeResponse(sdk, response)) };
  };
}

/** A transform sees only the options that a plan records. */
function encodeRequest(sdk: Internals, request: ResourceRequest): Uint8Array {
  const options = new sdk.TransformResourceOptions()
    .setProtect(request.protect)
    .setRetainOnDelete(request.retainOnDelete)
    .setProvider(request.providerReference)
    .setDependsOnList(request.dependencies)
    .setIgnoreChangesList(request.ignoreChanges)
    .setReplaceOnChangesList(request.replaceOnChanges)
    .setImport(request.importId ?? "")
    .setDeletedWith(request.deletedWith ?? "")
    .setReplaceWithList(request.replaceWith)
    .setAdditionalSecretOutputsList(request.additionalSecretOutputs);
  return new sdk.TransformRequest()
    .setType(request.type)
    .setName(request.name)
    .setCustom(request.custom)
    .setParent(request.parent)
    .setProperties(toStruct(sdk, request.inputs))
    .setOptions(options)
    .serializeBinary();
}

function decodeResponse(sdk: Internals, bytes: Uint8Array): Partial<ResourceRequest> {
  const response = sdk.TransformResponse.deserializeBinary(bytes);
  const inputs = fromStruct(response.getProperties());
  const options = response.getOptions();
  if (!options) return { inputs };
  return {
    inputs,
    protect: options.getProtect() ?? false,
    retainOnDelete: options.getRetainOnDelete() ?? false,
    providerReference: options.getProvider(),
    dependencies: options.getDependsOnList(),
    ignoreChanges: options.getIgnoreChangesList(),
    replaceOnChanges: options.getReplaceOnChangesList(),
    importId: options.getImport() || undefined,
    deletedWith: options.getDeletedWith() || undefined,
    replaceWith: options.getReplaceWithList(),
    additionalSecretOutputs: options.getAdditionalSecretOutputsList(),
  };
}

/** The SDK serves its callbacks on loopback. */
function invoke(sdk: Internals, callback: Callback, message: Uint8Array): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    usingSdk(ACTIVITY, () => {
      const client = new sdk.CallbacksClient(callback.getTarget(), sdk.credentials.createInsecure());
      const request = new sdk.CallbackInvokeRequest().setToken(callback.getToken()).setRequest(message);
      client.invoke(request, (error, response) => {
        client.close();
        if (error) reject(new Error(error.details));
        else resolve(response.getResponse_asU8());
      });
    });
  });
}
