// Converts between the SDK's protobuf messages and plain data.
import type { Alias as AliasMessage } from "@pulumi/pulumi/proto/alias_pb";
import type { RegisterResourceRequest } from "@pulumi/pulumi/proto/resource_pb";
import type { JavaScriptValue, Struct } from "google-protobuf/google/protobuf/struct_pb";
import type { Properties } from "../values";
import type { Alias, ResourceRequest } from "./engine";
import type { Internals } from "./internals";

export function fromStruct(struct: Struct | undefined): Properties {
  return struct?.toJavaScript() ?? {};
}

/** Converts by way of JSON, which drops the `undefined` that a Struct cannot hold. */
export function toStruct(sdk: Internals, properties: Properties): Struct {
  return sdk.Struct.fromJavaScript(JSON.parse(JSON.stringify(properties)) as Record<string, JavaScriptValue>);
}

export function decodeResourceRequest(message: RegisterResourceRequest): Omit<ResourceRequest, "transforms"> {
  const inputDependencies: Record<string, string[]> = {};
  message.getPropertydependenciesMap().forEach((sources, input) => (inputDependencies[input] = sources.getUrnsList()));
  return {
    type: message.getType(),
    name: message.getName(),
    custom: message.getCustom(),
    remote: message.getRemote(),
    parent: message.getParent(),
    providerReference: message.getProvider(),
    inputs: fromStruct(message.getObject()),
    aliases: message.getAliasesList().map(decodeAlias),
    protect: message.getProtect() ?? false,
    retainOnDelete: message.getRetainondelete() ?? false,
    importId: message.getImportid() || undefined,
    ignoreChanges: message.getIgnorechangesList(),
    replaceOnChanges: message.getReplaceonchangesList(),
    deletedWith: message.getDeletedwith() || undefined,
    replaceWith: message.getReplaceWithList(),
    replacementTrigger: message.getReplacementTrigger()?.toJavaScript(),
    additionalSecretOutputs: message.getAdditionalsecretoutputsList(),
    dependencies: message.getDependenciesList(),
    inputDependencies,
  };
}

function decodeAlias(message: AliasMessage): Alias {
  const spec = message.getSpec();
  if (!spec) return message.getUrn();
  return {
    type: spec.getType() || undefined,
    name: spec.getName() || undefined,
    parent: spec.getNoparent() ? null : spec.getParenturn() || undefined,
  };
}
