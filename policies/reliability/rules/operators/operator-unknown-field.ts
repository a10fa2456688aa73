import { CHART_VALUES, NIC_POLICY_VALUES } from "../../../../components/catalog/chart-values";
import { isOlder } from "../../../../components/util/versions";
import type { Violation } from "../../../engine/field";
import type { Inventory } from "../../../engine/inventory";
import type { Resource } from "../../../engine/resource";
import { shortKind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { DESCRIBED_KINDS, removalOf, specShapeOf } from "../../../reading/operator-kinds";
import { CHART_KINDS, operatorValuesOf } from "../../../reading/operators";
import { hintFor, labelOf, unknownKeys } from "../../../reading/shapes";

function* unknownFields(resource: Resource, inventory: Inventory): Iterable<Violation> {
  const shape = specShapeOf(resource, inventory);
  for (const unknown of shape ? unknownKeys(resource.props.at("spec"), shape) : []) {
    const { field, meant } = unknown;
    if (meant || removalOf(resource, field)) continue;
    yield field.violation(
      `Unknown field: the pinned ${shortKind(resource.kind)} schema declares no ${labelOf(field)} here.${hintFor(unknown)}`,
    );
  }
}

function* ignoredValues(release: Resource): Iterable<Violation> {
  const chart = operatorValuesOf(release);
  const shape = chart && CHART_VALUES[chart.operator];
  if (!shape) return;
  const { removedIn, keys } = NIC_POLICY_VALUES;
  for (const unknown of unknownKeys(chart.values, shape)) {
    const { field } = unknown;
    const ignored = `The chart ignores the value ${labelOf(field)}`;
    if (chart.operator === "network" && keys.includes(field.key)) {
      if (!isOlder(chart.version, removedIn))
        yield field.violation(`${ignored} since ${removedIn}. Declare a NicClusterPolicy instead.`);
    } else if (field.key.includes(".")) {
      yield field.violation(`${ignored}: only \`helm --set\` splits a key at its dots. Nest the keys.`);
    } else if (unknown.meant !== undefined || unknown.nestedAt.length > 0) {
      yield field.violation(`${ignored} here.${hintFor(unknown)}`);
    }
  }
}

export const operatorUnknownField: StackRule = {
  id: "operator-unknown-field",
  // Another release may know the key.
  level: "advisory",
  severity: "medium",
  reason:
    "The API server rejects or prunes a field that an operator's CRD does not declare, and Helm silently ignores a " +
    "value that is misspelt, at the wrong depth, or no longer read by the chart.",
  fix: "Correct or remove the key, unless the installed release is another than the pinned one and knows it.",
  kinds: [...DESCRIBED_KINDS, ...CHART_KINDS],
  *checkAmong(resource, inventory) {
    yield* DESCRIBED_KINDS.includes(resource.kind) ? unknownFields(resource, inventory) : ignoredValues(resource);
  },
};
