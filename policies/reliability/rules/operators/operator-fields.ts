import { isOlder } from "../../../../components/util/versions";
import { shortKind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { DESCRIBED_KINDS, removalOf, specShapeOf } from "../../../reading/operator-kinds";
import { hintFor, invalidValues, labelOf, missingFields, unknownKeys } from "../../../reading/shapes";
import { soperatorRelease } from "../../../reading/slurm-pods";

/** Earlier releases of Soperator require other fields than those that the catalog lists. */
const FIRST_DESCRIBED_RELEASE = "4.0.0";

export const operatorFields: StackRule = {
  id: "operator-fields",
  level: "mandatory",
  severity: "high",
  reason:
    "The API server rejects a resource of Soperator or the Network Operator that lacks a required field, or has a " +
    "value of the wrong type or outside its choices. It rejects or prunes a misspelt or removed field.",
  fix: "Correct the field. `kubectl explain` lists the fields of the installed CRD.",
  kinds: DESCRIBED_KINDS,
  *checkAmong(resource, inventory) {
    const shape = specShapeOf(resource, inventory);
    if (!shape) return;
    const spec = resource.props.at("spec");
    const release = resource.kind.startsWith("slurm.") ? soperatorRelease(resource, inventory) : undefined;
    yield* invalidValues(spec, shape);
    if (!isOlder(release, FIRST_DESCRIBED_RELEASE)) yield* missingFields(spec, shape);
    for (const unknown of unknownKeys(spec, shape)) {
      const { field, meant } = unknown;
      const [removedIn, advice = ""] = removalOf(resource, field) ?? [];
      if (removedIn && !isOlder(release, removedIn))
        yield field.violation(`Unknown field: Soperator ${removedIn} removed ${labelOf(field)}. ${advice}`.trim());
      if (!removedIn && meant)
        yield field.violation(
          `Unknown field: a ${shortKind(resource.kind)} has no ${labelOf(field)} here.${hintFor(unknown)}`,
        );
    }
  },
};
