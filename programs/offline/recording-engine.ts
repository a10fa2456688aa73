import { checksum } from "../../components/util/checksum";
import { mapValues, sortedUnique } from "../../components/util/collections";
import { UNKNOWN } from "../../policies/engine/field";
import { PROVIDER_SUBSCRIPTION } from "../platform/project-layout";
import { aliasesOf } from "./aliases";
import { unsetNameInput } from "./inventory";
import { defaultProviderConfig, hasCustomAutoNaming } from "./provider-config";
import type { RecordedRead, RecordedResource, StackContext } from "./recording";
import type { Engine, InvokeRequest, ReadRequest, Registration, ResourceRequest, Transform } from "./sdk";
import { guessCall, simulateCall, simulateResource } from "./simulator";
import {
  markSecret,
  revealSecrets,
  STACK_TYPE,
  textAt,
  typeChainInUrn,
  urnWithinStack,
  type Properties,
} from "./values";

const STACK_REFERENCE_TYPE = "pulumi:pulumi:StackReference";
/** The function with which the SDK resolves a reference to a resource. */
const GET_RESOURCE = "pulumi:pulumi:getResource";

/**
 * Records what a program declares, and answers with simulated providers. Pulumi's own mocks would not do: they see no
 * options or dependencies, build other URNs than the engine, accept duplicates, and lose track of secrets.
 */
export class RecordingEngine implements Engine {
  readonly recorded = new Map<string, RecordedResource>();
  readonly reads: RecordedRead[] = [];
  /** The tokens of the functions and types whose results could only be guessed. */
  readonly guessed = new Set<string>();
  readonly placeholders = new Map<string, string>();
  readonly logged = { warning: [] as string[], error: [] as string[] };
  readonly stackUrn: string;
  stackOutputs: Properties = {};
  private readonly states = new Map<string, { id: string; state: Properties }>();
  /** The transforms of each URN: the resource's own, and then those of its ancestors. */
  private readonly transforms = new Map<string, readonly Transform[]>();
  private readonly stackTransforms: Transform[] = [];

  constructor(private readonly context: StackContext) {
    this.stackUrn = this.urnOf(STACK_TYPE, `${context.project}-${context.stack}`);
  }

  async registerResource(original: ResourceRequest): Promise<Registration> {
    if (original.type === STACK_TYPE) return { urn: this.stackUrn };
    const request = await this.transform(original);
    const resource = this.record(request);
    const { urn } = resource;
    if (request.remote) this.guessed.add(resource.type);
    if (!resource.custom) return { urn };

    const { id, computed } = simulateResource({
      ...resource,
      inputs: revealSecrets(resource.inputs),
      seed: urnWithinStack(urn),
      subscriptionId: this.subscriptionOf(resource.provider),
    });
    const state = mapValues({ ...resource.inputs, ...computed }, (value, key) =>
      request.additionalSecretOutputs.includes(key) ? markSecret(value) : value,
    );
    this.states.set(urn, { id, state });
    if (resource.type.startsWith("random:") && !("result" in computed)) this.placeholders.set(urn, id);
    if (hasCustomAutoNaming(this.context) && unsetNameInput(resource))
      this.placeholders.set(urn, String(computed.name));
    return { urn, id, state };
  }

  /** Offline, little more than the id is known of an existing resource or of another stack. */
  readResource(request: ReadRequest): Registration {
    const { type, id } = request;
    const state = type === STACK_REFERENCE_TYPE ? { name: id, outputs: UNKNOWN } : { name: id.split("/").pop() };
    this.guessed.add(type);
    const urn = this.urnFor(request);
    this.reads.push({ urn, id });
    return { urn, id, state };
  }

  registerOutputs(urn: string, outputs: Properties): void {
    // Only here are the stack's secret outputs still marked.
    if (urn === this.stackUrn) this.stackOutputs = outputs;
  }

  registerStackTransform(transform: Transform): void {
    this.stackTransforms.push(transform);
  }

  invoke(request: InvokeRequest): Properties {
    const { token } = request;
    const args = revealSecrets(request.args);
    if (token === GET_RESOURCE) return { ...args, state: {}, ...this.states.get(textAt(args, "urn") ?? "") };
    const subscriptionId = this.subscriptionOf(providerUrn(request.providerReference));
    const result = simulateCall(token, args, subscriptionId);
    if (!result) this.guessed.add(token);
    return result ?? guessCall(token, args, subscriptionId);
  }

  log(severity: "warning" | "error", message: string): void {
    this.logged[severity].push(message);
  }

  private async transform(original: ResourceRequest): Promise<ResourceRequest> {
    const inherited = [...original.transforms, ...(this.transforms.get(original.parent) ?? [])];
    if (inherited.length > 0) this.transforms.set(this.urnFor(original), inherited);
    let request = original;
    for (const transform of [...inherited, ...this.stackTransforms]) request = await transform(request);
    return request;
  }

  private record(request: ResourceRequest): RecordedResource {
    const urn = this.urnFor(request);
    if (this.recorded.has(urn)) throw new Error(`Two resources have the URN ${urn}. Rename one of them.`);
    const parent = this.recorded.get(request.parent);
    const hasProvider = request.custom || request.remote;
    const provider = hasProvider ? providerUrn(request.providerReference) : undefined;
    const dependencies = provider ? [...request.dependencies, provider] : request.dependencies;
    const resource = {
      urn,
      type: request.type,
      name: request.name,
      custom: request.custom,
      remote: request.custom ? undefined : request.remote,
      parent: parent?.urn,
      provider,
      providerConfig: hasProvider && !provider ? defaultProviderConfig(request.type, this.context) : undefined,
      aliases: aliasesOf(request, parent, (typeChain, name) => this.urnOf(typeChain, name)),
      inputs: request.inputs,
      protect: request.protect,
      retainOnDelete: request.retainOnDelete,
      importId: request.importId,
      ignoreChanges: request.ignoreChanges,
      replaceOnChanges: request.replaceOnChanges,
      deletedWith: request.deletedWith,
      replaceWith: request.replaceWith.length > 0 ? request.replaceWith : undefined,
      replacementTrigger: checksumOfTrigger(request),
      // A resource that was only read is not part of the plan.
      dependencies: sortedUnique(dependencies.filter((other) => this.recorded.has(other))),
      inputDependencies: mapValues(request.inputDependencies, (urns) => sortedUnique(urns)),
    };
    this.recorded.set(urn, resource);
    return resource;
  }

  private urnFor({ type, name, parent }: ResourceRequest | ReadRequest): string {
    return this.urnOf(this.recorded.has(parent) ? `${typeChainInUrn(parent)}$${type}` : type, name);
  }

  private urnOf(typeChain: string, name: string): string {
    return `urn:pulumi:${this.context.stack}::${this.context.project}::${typeChain}::${name}`;
  }

  private subscriptionOf(provider: string | undefined): string | undefined {
    const inputs = revealSecrets(this.recorded.get(provider ?? "")?.inputs ?? {});
    return textAt(inputs, "subscriptionId") ?? this.context.config[PROVIDER_SUBSCRIPTION];
  }
}

function providerUrn(reference: string): string | undefined {
  return reference ? reference.slice(0, reference.lastIndexOf("::")) : undefined;
}

/** The value may be a secret, and only whether it changes matters. */
function checksumOfTrigger({ replacementTrigger = null }: ResourceRequest): string | undefined {
  return replacementTrigger === null ? undefined : checksum(revealSecrets({ replacementTrigger }));
}
