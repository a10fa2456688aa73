import type { Field } from "../engine/field";

/** An Alluxio property of a runtime's component, such as `master`. It falls back to the runtime-wide property. */
export function alluxioProperty(props: Field, component: string, property: string): Field {
  const own = props.at("spec").member(component).at("properties").member(property);
  return own.exists ? own : props.at("spec.properties").member(property);
}

/** The heap size from the last `-Xmx` in a component's `jvmOptions`. It is NaN if there is none or any is unknown. */
export function heapBytesOf(props: Field, component: string): number {
  const options = props.at("spec").member(component).at("jvmOptions");
  const heap = options.isWhole ? options.texts().filter((option) => option.startsWith("-Xmx")) : [];
  const [, digits, unit = ""] = /^-Xmx(\d+)([kmgt]?)$/i.exec(heap.at(-1) ?? "") ?? [];
  return Number(digits) * 1024 ** ["", "k", "m", "g", "t"].indexOf(unit.toLowerCase());
}
