import type { Properties } from "../values";

/** What a program asks of Pulumi's engine, as plain data. Secrets in properties are marked as on the wire. */
export interface Engine {
  registerResource(request: ResourceRequest): Promise<Registration>;
  readResource(request: ReadRequest): Registration;
  registerOutputs(urn: string, outputs: Properties): void;
  registerStackTransform(transform: Transform): void;
  invoke(request: InvokeRequest): Properties;
  log(severity: "warning" | "error", message: string): void;
}

export interface ResourceRequest {
  readonly type: string;
  readonly name: string;
  /** False for a component. */
  readonly custom: boolean;
  /** True for a component that a provider plugin constructs. */
  readonly remote: boolean;
  /** The URN of the parent. It is empty for the stack itself. */
  readonly parent: string;
  /** The provider's URN and id, joined by `::`. It is empty for a default provider. */
  readonly providerReference: string;
  readonly inputs: Properties;
  readonly aliases: readonly Alias[];
  readonly protect: boolean;
  readonly retainOnDelete: boolean;
  readonly importId?: string;
  readonly ignoreChanges: string[];
  readonly replaceOnChanges: string[];
  readonly deletedWith?: string;
  readonly replaceWith: string[];
  readonly replacementTrigger?: unknown;
  readonly additionalSecretOutputs: string[];
  readonly dependencies: string[];
  readonly inputDependencies: Record<string, string[]>;
  readonly transforms: readonly Transform[];
}

/** A former URN, or those parts of one that differ from the current URN. A `parent` of null means none. */
export type Alias = string | { readonly type?: string; readonly name?: string; readonly parent?: string | null };

/** Calls one of the program's `transforms`. */
export type Transform = (request: ResourceRequest) => Promise<ResourceRequest>;

export interface ReadRequest extends Pick<ResourceRequest, "type" | "name" | "parent"> {
  readonly id: string;
}

export interface InvokeRequest extends Pick<ResourceRequest, "providerReference"> {
  readonly token: string;
  readonly args: Properties;
}

/** A component has only a URN. */
export interface Registration {
  readonly urn: string;
  readonly id?: string;
  readonly state?: Properties;
}
