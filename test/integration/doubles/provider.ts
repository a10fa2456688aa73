import * as messages from "@pulumi/pulumi/proto/provider_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { randomUUID } from "node:crypto";
import { simulateResource } from "../../../programs/offline/simulator";
import { diffResponse, fromStruct, identityOf, serveResourceProvider, toStruct } from "./protocol";

function simulate(request, inputs, seed) {
  const resource = { ...identityOf(request), inputs, seed };
  const { id, computed } = simulateResource(resource);
  return { ...resource, id, outputs: toStruct({ ...inputs, ...computed, __seed: seed }) };
}

/**
 * Serves a provider double. Outputs come from the simulator. The backend is told of each step and may reject it, and
 * its `replacingFields` says which changes replace a resource: by default all, as in the random and tls providers.
 */
export function serveProvider(name, backend) {
  let providerConfig = {};
  serveResourceProvider(name, {
    configure: (config) => {
      providerConfig = config;
      backend.configure?.(config);
    },
    check: (request) => new messages.CheckResponse().setInputs(request.getNews()),
    diff: (request) => {
      const inputs = fromStruct(request.getNews());
      const fields =
        backend.replacingFields?.(identityOf(request).type, inputs, providerConfig) ??
        Object.keys({ ...fromStruct(request.getOldInputs()), ...inputs });
      return diffResponse(request, fields).setDeletebeforereplace(backend.deletesBeforeReplacing ?? false);
    },
    create: async (request) => {
      if (request.getPreview()) return new messages.CreateResponse().setProperties(request.getProperties());
      const resource = simulate(request, fromStruct(request.getProperties()), randomUUID());
      await backend.create?.(resource);
      return new messages.CreateResponse().setId(resource.id).setProperties(resource.outputs);
    },
    read: (request) =>
      new messages.ReadResponse()
        .setId(request.getId())
        .setInputs(request.getInputs())
        .setProperties(request.getProperties()),
    update: async (request) => {
      if (request.getPreview()) return new messages.UpdateResponse().setProperties(request.getNews());
      const resource = simulate(request, fromStruct(request.getNews()), fromStruct(request.getOlds()).__seed);
      await backend.update?.(resource);
      return new messages.UpdateResponse().setProperties(resource.outputs);
    },
    delete: async (request) => {
      const { type } = identityOf(request);
      await backend.delete?.({ type, id: request.getId(), inputs: fromStruct(request.getProperties()) });
      return new Empty();
    },
  });
}
