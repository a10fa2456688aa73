import type { Field } from "../engine/field";
import { Kind } from "../engine/kinds";
import type { Resource } from "../engine/resource";

/** The settings of a single VM: a scale set's `virtualMachineProfile`, or the inputs of any other resource. */
export function machineProfile({ kind, props }: Resource): Field {
  return kind === Kind.ScaleSet ? props.at("virtualMachineProfile") : props;
}
