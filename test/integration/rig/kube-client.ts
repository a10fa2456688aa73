import * as http from "node:http";
import * as https from "node:https";
import { text } from "node:stream/consumers";

/** A small client for the tests' own API server on loopback, or behind the socket of `kubectl proxy`. */
export function kubeClient({ port, token, socketPath }) {
  const { request } = socketPath ? http : https;
  // The server signs its own certificate at each start.
  const address = socketPath ? { socketPath } : { host: "127.0.0.1", port, rejectUnauthorized: false };
  const send = (method, path, body?, contentType = "application/json") =>
    new Promise<{ status: number; body: ReturnType<typeof JSON.parse> }>((resolve, reject) => {
      const payload = Buffer.from(body ? JSON.stringify(body) : "");
      const headers = {
        ...(token && { authorization: `Bearer ${token}` }),
        "content-type": contentType,
        "content-length": payload.length,
      };
      request({ ...address, method, path, headers }, async (response) => {
        const content = await text(response);
        resolve({ status: response.statusCode, body: content.startsWith("{") ? JSON.parse(content) : content });
      })
        .on("error", reject)
        .end(payload);
    });

  const expectOk = async (pending) => {
    const { status, body } = await pending;
    if (status >= 300) throw new Error(`The API server answered ${status}: ${body.message ?? body}`);
    return body;
  };

  const discovered = {};
  const discover = async (base, kind) => {
    const { resources = [] } = (await send("GET", base)).body;
    return resources.find((candidate) => candidate.kind === kind && !candidate.name.includes("/"));
  };

  const pathOf = async ({ apiVersion, kind, metadata }) => {
    const base = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
    const resource = (discovered[`${base} ${kind}`] ??= await discover(base, kind));
    if (!resource) throw new Error(`The API server has no ${kind} in ${apiVersion}. Is its definition installed?`);
    const scope = resource.namespaced && metadata.namespace ? `/namespaces/${metadata.namespace}` : "";
    return `${base}${scope}/${resource.name}/${metadata.name ?? ""}`;
  };

  return {
    send,
    /** Server-side apply, which refuses unknown fields. */
    apply: async (object, query = "") => {
      const path = `${await pathOf(object)}?fieldManager=tests&force=true&fieldValidation=Strict${query}`;
      return expectOk(send("PATCH", path, object, "application/apply-patch+yaml"));
    },
    get: async (object) => {
      const response = await send("GET", await pathOf(object));
      return response.status === 404 ? undefined : expectOk(response);
    },
    list: async (apiVersion, kind, query = "") =>
      (await expectOk(send("GET", (await pathOf({ apiVersion, kind, metadata: {} })) + query))).items,
    /** The object may have gone meanwhile. */
    setStatus: async (object, status) => {
      const response = await send(
        "PATCH",
        `${await pathOf(object)}/status`,
        { status },
        "application/merge-patch+json",
      );
      if (response.status !== 404) await expectOk(response);
    },
    delete: async (object) => expectOk(send("DELETE", await pathOf(object), { propagationPolicy: "Background" })),
  };
}
