import type { Consequence } from "../../../components/catalog/resource-types";
import type { RecordedResource } from "../recording";

/** What a comparison reads of a resource, and therefore what a saved plan must contain. */
export type Comparable = Pick<
  RecordedResource,
  "urn" | "type" | "name" | "custom" | "inputs" | "protect" | "retainOnDelete" | "ignoreChanges"
> &
  Partial<Pick<RecordedResource, "aliases" | "importId">>;

export interface Change extends Consequence {
  urn: string;
  action: "create" | "update" | "replace" | "delete";
  /** The changed input. Empty when the whole resource is created or deleted. */
  path: string;
  old: unknown;
  new: unknown;
}
