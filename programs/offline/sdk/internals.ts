import type * as Grpc from "@grpc/grpc-js";
import type * as CallbackService from "@pulumi/pulumi/proto/callback_grpc_pb";
import type * as CallbackMessages from "@pulumi/pulumi/proto/callback_pb";
import type * as EngineService from "@pulumi/pulumi/proto/engine_grpc_pb";
import type * as EngineMessages from "@pulumi/pulumi/proto/engine_pb";
import type * as ProviderMessages from "@pulumi/pulumi/proto/provider_pb";
import type * as ResourceService from "@pulumi/pulumi/proto/resource_grpc_pb";
import type * as ResourceMessages from "@pulumi/pulumi/proto/resource_pb";
import type * as Runtime from "@pulumi/pulumi/runtime";
import type * as Mocks from "@pulumi/pulumi/runtime/mocks";
import type * as StructMessages from "google-protobuf/google/protobuf/struct_pb";
import { createRequire } from "node:module";

/** The part of the SDK's global state that is used here. Its typings leave it out. */
export interface Store {
  settings?: { engine?: object };
}

/** The SDK accepts gRPC and protobuf objects only from its own copies, so every module is resolved as it does. */
const requireFromSdk = createRequire(require.resolve("@pulumi/pulumi"));

/** The installed SDK differs from what an offline plan relies on. */
export class UnsupportedSdkError extends Error {
  override readonly name = "UnsupportedSdkError";

  constructor(problem: string, options?: ErrorOptions) {
    const { version } = requireFromSdk("./package.json") as { version: string };
    super(
      `An offline plan cannot run on @pulumi/pulumi ${version}: ${problem}. ` +
        "Upgrade azure-slurm, or install an earlier @pulumi/pulumi. This does not affect `pulumi up`.",
      options,
    );
  }
}

export type Internals = ReturnType<typeof loadInternals>;

/** Loads everything that is used of the SDK beyond its documented API, and throws if any of it is missing. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- The lists below are the type.
export function loadInternals() {
  return {
    ...from<typeof Runtime>("./runtime")("setMockOptions", "runInPulumiStack", "disconnect"),
    ...from<typeof Mocks>("./runtime/mocks")("MockMonitor"),
    ...from<{ getStore: () => Store }>("./runtime/state")("getStore"),
    ...from<typeof CallbackService>("./proto/callback_grpc_pb")("CallbacksClient"),
    ...from<typeof CallbackMessages>("./proto/callback_pb")("CallbackInvokeRequest"),
    ...from<typeof EngineService>("./proto/engine_grpc_pb")("EngineService"),
    ...from<typeof EngineMessages>("./proto/engine_pb")("LogSeverity"),
    ...from<typeof ProviderMessages>("./proto/provider_pb")("InvokeResponse"),
    ...from<typeof ResourceService>("./proto/resource_grpc_pb")("ResourceMonitorService"),
    ...from<typeof ResourceMessages>("./proto/resource_pb")(
      "ReadResourceResponse",
      "RegisterResourceResponse",
      "TransformRequest",
      "TransformResourceOptions",
      "TransformResponse",
    ),
    ...from<typeof Grpc>("@grpc/grpc-js")("credentials", "status"),
    ...from<typeof StructMessages>("google-protobuf/google/protobuf/struct_pb")("Struct"),
  };
}

/** Runs code that only calls the SDK's objects, in which a TypeError therefore means that one of them has changed. */
export function usingSdk<T>(activity: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    throw new UnsupportedSdkError(`${activity} failed, because ${cause.message}`, { cause });
  }
}

/** Picks exports of a module, so that the compiler allows only those that were checked. */
function from<Module>(id: string): <Name extends keyof Module & string>(...names: Name[]) => Pick<Module, Name> {
  const label = id.replace(/^\.\//, "");
  let exported: Module;
  try {
    exported = requireFromSdk(id) as Module;
  } catch (cause) {
    throw new UnsupportedSdkError(`its module ${label} cannot be loaded`, { cause });
  }
  return (...names) => {
    const missing = names.filter((name) => exported[name] === undefined);
    if (missing.length > 0) throw new UnsupportedSdkError(`its module ${label} lacks ${missing.join(", ")}`);
    return Object.fromEntries(names.map((name) => [name, exported[name]])) as Pick<Module, (typeof names)[number]>;
  };
}
