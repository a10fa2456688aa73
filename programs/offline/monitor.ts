import type { Callback as Transform } from "@pulumi/pulumi/proto/callback_pb";
import { InvokeResponse } from "@pulumi/pulumi/proto/provider_pb";
import {
  ReadResourceResponse,
  RegisterResourceResponse,
  type ReadResourceRequest,
  type RegisterResourceOutputsRequest,
  type RegisterResourceRequest,
  type ResourceInvokeRequest,
} from "@pulumi/pulumi/proto/resource_pb";
import { MockMonitor } from "@pulumi/pulumi/runtime/mocks";
import { Struct, type JavaScriptValue } from "google-protobuf/google/protobuf/struct_pb";
import { mapValues, sortedUnique } from "../../components/util/collections";
import { UNKNOWN } from "../../policies/engine/field";
import { aliasesOf } from "./aliases";
import type { RecordedResource, StackContext } from "./recording";
import { guessCall, simulateCall, simulateResource } from "./simulator";
import { applyTransform } from "./transforms";
import { markSecret, revealSecrets, textAt, urnWithinStack, type Properties } from "./values";

type Callback<T> = (error: Error | null, response?: T) => void;

const STACK_TYPE = "pulumi:pulumi:Stack";
/** How the SDK follows a reference to a resource. */
const GET_RESOURCE = "pulumi:pulumi:getResource";

/** For what the base class still handles. */
export const NO_MOCKS = { newResource: refuse, call: refuse };

function refuse(): never {
  throw new Error("An offline plan cannot call a resource's method.");
}

/**
 * Stands in for the engine. Pulumi's own mocks would not do: they see no options or dependencies,
 * build other URNs than the engine, accept duplicates, and lose track of secrets.
 */
export class RecordingMonitor extends MockMonitor {
  readonly recorded = new Map<string, RecordedResource>();
  /** The functions and types for which the program got a guess. */
  readonly guessed = new Set<string>();
  readonly stackUrn: string;
  stackOutputs: Properties = {};
  private readonly states = new Map<string, { id: string; state: Properties }>();
  /** By URN: a resource's own, and then those of its ancestors. */
  private readonly transforms = new Map<string, Transform[]>();
  private readonly stackTransforms: Transform[] = [];

  constructor(private readonly context: StackContext) {
    super(NO_MOCKS);
    this.stackUrn = this.urnOf(STACK_TYPE, `${context.project}-${context.stack}`);
  }

  override registerResource(
    request: RegisterResourceRequest,
    callback: Callback<RegisterResourceResponse>,
  ): Promise<void> {
    return answer(callback, async () => {
      const response = new RegisterResourceResponse();
      if (request.getType() === STACK_TYPE) return response.setUrn(this.stackUrn);
      await this.transform(request);
      const resource = this.record(request);
      response.setUrn(resource.urn);
      if (request.getRemote()) this.guessed.add(resource.type);
      if (!resource.custom) return response;

      const { id, computed } = simulateResource({
        ...resource,
        inputs: revealSecrets(resource.inputs),
        seed: urnWithinStack(resource.urn),
        subscriptionId: this.subscriptionOf(resource.provider),
      });
      const secretOutputs = request.getAdditionalsecretoutputsList();
      const state = mapValues({ ...resource.inputs, ...computed }, (value, key) =>
        secretOutputs.includes(key) ? markSecret(value) : value,
      );
      this.states.set(resource.urn, { id, state });
      return response.setId(id).setObject(toStruct(state));
    });
  }

  /** Of an existing resource, or of another stack, little more is known than its id. */
  override readResource(request: ReadResourceRequest, callback: Callback<ReadResourceResponse>): Promise<void> {
    return answer(callback, () => {
      const [type, id] = [request.getType(), request.getId()];
      const state =
        type === "pulumi:pulumi:StackReference" ? { name: id, outputs: UNKNOWN } : { name: id.split("/").pop() };
      this.guessed.add(type);
      return new ReadResourceResponse().setUrn(this.urnFor(request)).setProperties(toStruct(state));
    });
  }

  override registerResourceOutputs(request: RegisterResourceOutputsRequest, callback: Callback<object>): void {
    // Only here are the stack's secret outputs still marked.
    if (request.getUrn() === this.stackUrn) this.stackOutputs = request.getOutputs()?.toJavaScript() ?? {};
    callback(null, {});
  }

  override invoke(request: ResourceInvokeRequest, callback: Callback<InvokeResponse>): Promise<void> {
    return answer(callback, () => {
      const args = revealSecrets(request.getArgs()?.toJavaScript() ?? {});
      return new InvokeResponse().setReturn(toStruct(this.resultOf(request.getTok(), args, request.getProvider())));
    });
  }

  registerStackTransform(transform: Transform, callback: Callback<object>): void {
    this.stackTransforms.push(transform);
    callback(null, {});
  }

  /** Hooks run only when something is created, changed or deleted. */
  registerResourceHook(_hook: unknown, callback: Callback<object>): void {
    callback(null, {});
  }

  private resultOf(token: string, args: Properties, provider: string): Properties {
    if (token === GET_RESOURCE) return { ...args, state: {}, ...this.states.get(textAt(args, "urn") ?? "") };
    const subscriptionId = this.subscriptionOf(providerUrn(provider));
    const result = simulateCall(token, args, subscriptionId);
    if (!result) this.guessed.add(token);
    return result ?? guessCall(token, args, subscriptionId);
  }

  private async transform(request: RegisterResourceRequest): Promise<void> {
    const inherited = [...request.getTransformsList(), ...(this.transforms.get(request.getParent()) ?? [])];
    if (inherited.length > 0) this.transforms.set(this.urnFor(request), inherited);
    for (const transform of [...inherited, ...this.stackTransforms]) await applyTransform(request, transform);
  }

  private record(request: RegisterResourceRequest): RecordedResource {
    const urn = this.urnFor(request);
    if (this.recorded.has(urn)) throw new Error(`Two resources have the URN ${urn}. Give one another name.`);
    const provider = request.getCustom() ? providerUrn(request.getProvider()) : undefined;
    const dependencies = [...request.getDependenciesList(), ...(provider ? [provider] : [])];
    const resource = {
      urn,
      type: request.getType(),
      name: request.getName(),
      custom: request.getCustom(),
      parent: this.recorded.get(request.getParent())?.urn,
      provider,
      aliases: aliasesOf(request, this.recorded, (typeChain, name) => this.urnOf(typeChain, name)),
      inputs: request.getObject()?.toJavaScript() ?? {},
      protect: request.getProtect() ?? false,
      retainOnDelete: request.getRetainondelete() ?? false,
      importId: request.getImportid() || undefined,
      ignoreChanges: request.getIgnorechangesList(),
      replaceOnChanges: request.getReplaceonchangesList(),
      // What was only read is no part of the plan.
      dependencies: sortedUnique(dependencies.filter((other) => this.recorded.has(other))),
      inputDependencies: inputDependenciesOf(request),
    };
    this.recorded.set(urn, resource);
    return resource;
  }

  private urnFor(request: RegisterResourceRequest | ReadResourceRequest): string {
    const parentTypes = this.recorded.get(request.getParent())?.urn.split("::")[2];
    return this.urnOf(parentTypes ? `${parentTypes}$${request.getType()}` : request.getType(), request.getName());
  }

  private urnOf(typeChain: string, name: string): string {
    return `urn:pulumi:${this.context.stack}::${this.context.project}::${typeChain}::${name}`;
  }

  private subscriptionOf(provider: string | undefined): string | undefined {
    const inputs = revealSecrets(this.recorded.get(provider ?? "")?.inputs ?? {});
    return textAt(inputs, "subscriptionId") ?? this.context.config["azure-native:subscriptionId"];
  }
}

function inputDependenciesOf(request: RegisterResourceRequest): Record<string, string[]> {
  const byInput: Record<string, string[]> = {};
  request
    .getPropertydependenciesMap()
    .forEach((sources, input) => (byInput[input] = sortedUnique(sources.getUrnsList())));
  return byInput;
}

/** A reference to a provider is its URN and its id. */
function providerUrn(reference: string): string | undefined {
  return reference ? reference.slice(0, reference.lastIndexOf("::")) : undefined;
}

/** Through JSON, which drops the `undefined` that a Struct cannot hold. */
function toStruct(properties: Properties): Struct {
  return Struct.fromJavaScript(JSON.parse(JSON.stringify(properties)) as Record<string, JavaScriptValue>);
}

function answer<T>(callback: Callback<T>, respond: () => T | Promise<T>): Promise<void> {
  // The SDK reads the cause of a failed call from gRPC's `details`.
  const fail = (error: Error): void => callback(Object.assign(error, { details: error.message }));
  return Promise.resolve()
    .then(respond)
    .then((response) => callback(null, response), fail);
}
