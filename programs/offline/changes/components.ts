// Components. Most only group resources that are compared themselves, but a plan lacks the children of some.
import type { Consequence } from "../../../components/catalog/resource-types";
import { unclassified } from "../../../components/catalog/resource-types/consequences";
import { packageOf } from "../provider-config";
import type { Comparable } from "./change";
import { classifyDeletion } from "./classify";
import type { Matching } from "./pairs";
import type { Plans, Resources } from "./resources";

const SEE_PREVIEW = "Run `pulumi preview` to see what happens to its resources, then waive this change.";

export const CHANGES_UNSEEN_CHILDREN = unclassified(
  "This component's resources cannot be listed offline, so the change may replace or delete any of them.",
  SEE_PREVIEW,
);

const DELETES_UNSEEN_CHILDREN = unclassified(
  "This component's resources are deleted. They cannot be listed offline, and may hold data.",
  SEE_PREVIEW,
);

/** Keeps the custom resources, and the components that stand for children that the plans lack. */
export function withoutPlainComponents(matching: Matching, oldResources: Resources): Matching {
  const parents = new Set(oldResources.map(({ parent }) => parent));
  // Earlier releases did not save `remote`. In their plans, a remote component is one without children.
  const mayBeRemote = ({ urn, type, remote }: Comparable): boolean =>
    remote === undefined && !parents.has(urn) && packageOf(type) !== "azure-slurm";
  return {
    created: matching.created.filter(counts),
    kept: matching.kept.filter(({ old, next }) => counts(old) || counts(next)),
    rivals: matching.rivals,
    deleted: matching.deleted.filter((old) => counts(old) || mayBeRemote(old)),
  };
}

/** What deleting a resource does. For a component, only a verdict that always blocks is taken from the table. */
export function classifyRemoval(old: Comparable, plans: Plans): Consequence {
  const listed = classifyDeletion(old, plans);
  if (old.custom || listed.impact === "loses-data" || listed.impact === "refused") return listed;
  return DELETES_UNSEEN_CHILDREN;
}

/** The Kubernetes SDK's own components ask the provider for their children, so they are as good as remote. */
function counts({ custom, remote, type }: Comparable): boolean {
  return custom || remote === true || packageOf(type) === "kubernetes";
}
