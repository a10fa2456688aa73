import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { waitField } from "../../../reading/slurm";

export const waitMissing: ResourceRule = {
  id: "wait-missing",
  level: "advisory",
  severity: "medium",
  reason:
    "Pulumi treats a custom resource as ready as soon as it is created, so an update succeeds even if the operator " +
    "never brings it up.",
  fix: "Add a pulumi.com/waitFor annotation with the condition or status that means ready.",
  kinds: [
    Kind.SlurmCluster,
    Kind.NodeSet,
    Kind.MariaDb,
    Kind.Database,
    Kind.User,
    Kind.Grant,
    Kind.ClickHouse,
    Kind.Keeper,
  ],
  *check(resource) {
    const wait = waitField(resource);
    if (resource.options && wait.isAbsent && resource.props.at("spec.ephemeralNodes").isNotOn)
      yield wait.violation("Pulumi does not wait for this resource to become ready.");
  },
};
