// Connects the Pulumi SDK to an engine in this process. Only this directory uses what the SDK does not promise.
export { ENGINE_ERRORS_CHANNEL } from "./clients";
export type { Alias, Engine, InvokeRequest, ReadRequest, Registration, ResourceRequest, Transform } from "./engine";
export { UnsupportedSdkError } from "./internals";
export { connect, type Session } from "./session";
