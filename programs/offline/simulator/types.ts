import type { Properties } from "../values";

export interface ResourceRequest {
  readonly type: string;
  /** The resource's logical name in Pulumi. */
  readonly name: string;
  /** The resource's inputs, with secrets unwrapped. */
  readonly inputs: Properties;
  /** Determines whatever the real provider would choose at random. */
  readonly seed: string;
  /** The subscription of the resource's provider, if one is configured. */
  readonly subscriptionId?: string;
}

export interface Simulated {
  readonly id: string;
  /** The outputs that the provider adds to the inputs. */
  readonly computed: Properties;
}
