// The objects that take the place of the SDK's two gRPC clients, and pass each call to an `Engine`.
import type { Callback } from "@pulumi/pulumi/proto/callback_pb";
import type { LogRequest } from "@pulumi/pulumi/proto/engine_pb";
import type {
  ReadResourceRequest,
  RegisterResourceOutputsRequest,
  RegisterResourceRequest,
  ResourceInvokeRequest,
} from "@pulumi/pulumi/proto/resource_pb";
import { channel } from "node:diagnostics_channel";
import type { Engine } from "./engine";
import { UnsupportedSdkError, usingSdk, type Internals } from "./internals";
import { decodeResourceRequest, fromStruct, toStruct } from "./messages";
import { decodeTransform } from "./transforms";
import type { VersionAliases } from "./version-aliases";

type Respond = (error: Error | null, response?: unknown) => void;
type Method<Request> = (request: Request, respond: Respond) => void;

/** Carries each error with which a call to the engine fails. The SDK keeps only its message. */
export const ENGINE_ERRORS_CHANNEL = channel("azure-slurm:engine-error");

/** The SDK's mock monitor requires mocks, but every method that would call them is replaced. */
export const UNUSED_MOCKS = { newResource: unsupported("newResource"), call: unsupported("call") };

/** Pulumi's mock monitor still answers the calls that concern no resource, such as which features are supported. */
export function monitorClient(sdk: Internals, engine: Engine, versionAliases: VersionAliases): object {
  const monitor = Object.assign(new sdk.MockMonitor(UNUSED_MOCKS), resourceMethods(sdk, engine, versionAliases), {
    // Hooks run only when something is created, updated or deleted.
    registerResourceHook: acknowledge,
    registerErrorHook: acknowledge,
    call: method(() => {
      throw new Error("An offline plan cannot call a resource's method.");
    }),
  });
  const unanswered = Object.keys(sdk.ResourceMonitorService).filter((name) => !(name in monitor));
  return Object.assign(monitor, Object.fromEntries(unanswered.map((name) => [name, unsupported(name)])));
}

/** Answers a call that it does not know as an older engine would, which the SDK tolerates where it can. */
export function engineClient(sdk: Internals, engine: Pick<Engine, "log">): object {
  const unimplemented = (name: string): Method<unknown> => {
    return (_request, respond) => {
      const error = unsupportedCall(name);
      respond(Object.assign(error, { code: sdk.status.UNIMPLEMENTED, details: error.message }));
    };
  };
  return {
    ...Object.fromEntries(Object.keys(sdk.EngineService).map((name) => [name, unimplemented(name)])),
    requirePulumiVersion: acknowledge,
    log(request: LogRequest, respond: Respond) {
      const severity = request.getSeverity();
      if (severity === sdk.LogSeverity.WARNING) engine.log("warning", request.getMessage());
      if (severity === sdk.LogSeverity.ERROR) engine.log("error", request.getMessage());
      respond(null, {});
    },
  };
}

function resourceMethods(
  sdk: Internals,
  engine: Engine,
  versionAliases: VersionAliases,
): Record<string, Method<never>> {
  return {
    registerResource: method(async (message: RegisterResourceRequest) => {
      const request = usingSdk("reading a resource registration", () => ({
        ...decodeResourceRequest(message),
        transforms: message.getTransformsList().map((callback) => decodeTransform(sdk, callback)),
      }));
      const {
        urn,
        id = "",
        state,
      } = await engine.registerResource({ ...request, aliases: versionAliases.restore(request.aliases) });
      return usingSdk("answering a resource registration", () =>
        new sdk.RegisterResourceResponse()
          .setUrn(urn)
          .setId(id)
          .setObject(state && toStruct(sdk, state)),
      );
    }),

    readResource: method((message: ReadResourceRequest) => {
      const request = usingSdk("reading a resource lookup", () => ({
        type: message.getType(),
        name: message.getName(),
        parent: message.getParent(),
        id: message.getId(),
      }));
      const { urn, state = {} } = engine.readResource(request);
      return usingSdk("answering a resource lookup", () =>
        new sdk.ReadResourceResponse().setUrn(urn).setProperties(toStruct(sdk, state)),
      );
    }),

    invoke: method((message: ResourceInvokeRequest) => {
      const request = usingSdk("reading a function call", () => ({
        token: message.getTok(),
        args: fromStruct(message.getArgs()),
        providerReference: message.getProvider(),
      }));
      const result = engine.invoke(request);
      return usingSdk("answering a function call", () => new sdk.InvokeResponse().setReturn(toStruct(sdk, result)));
    }),

    registerResourceOutputs: method((message: RegisterResourceOutputsRequest) => {
      const { urn, outputs } = usingSdk("reading a component's outputs", () => ({
        urn: message.getUrn(),
        outputs: fromStruct(message.getOutputs()),
      }));
      engine.registerOutputs(urn, outputs);
      return {};
    }),

    registerStackTransform(callback: Callback, respond: Respond) {
      engine.registerStackTransform(decodeTransform(sdk, callback));
      respond(null, {});
    },
  };
}

/** Turns a function that returns or throws into a method of a gRPC client. */
function method<Request>(handle: (request: Request) => unknown): Method<Request> {
  return (request, respond) => {
    Promise.resolve(request)
      .then(handle)
      .then(
        (response) => respond(null, response),
        (error: unknown) => {
          ENGINE_ERRORS_CHANNEL.publish(error);
          // The SDK reads the cause of a failed call from gRPC's `details`.
          respond(Object.assign(error as Error, { details: (error as Error).message }));
        },
      );
  };
}

function acknowledge(_request: unknown, respond: Respond): void {
  respond(null, {});
}

/** Throws where it is called, because the SDK discards the cause of some failed calls. */
function unsupported(name: string): () => never {
  return () => {
    throw unsupportedCall(name);
  };
}

function unsupportedCall(name: string): UnsupportedSdkError {
  return new UnsupportedSdkError(`the program makes the call ${name}, which is not simulated`);
}
