// The one table of what a change does. The components and the change report both read it.
import { own } from "../../util/collections";
import type { Path } from "../../util/paths";
import { AZURE_LIFECYCLES } from "./azure-resources";
import { KUBERNETES_IDENTITY, on, safe } from "./entries";
import { KUBERNETES_LIFECYCLES } from "./kubernetes-resources";
import type { FieldChange, Lifecycle } from "./types";

export type { Consequence, Impact } from "./types";

const RANDOM_VALUE = {
  replaceOnChanges: ["keepers"],
  fields: [on(["keepers"], safe("A new value is generated, and what uses it restarts. The old one stops working."))],
};

const REPLACEMENT_TRIGGER = {
  replaceOnChanges: ["keepers"],
  fields: [on(["keepers"], safe("It holds nothing. What depends on its value is replaced with it."))],
};

/** The lifecycle of a Pulumi type. */
export function lifecycleOf(type: string): Required<Omit<Lifecycle, "loss">> & Lifecycle {
  const [provider, module = "", kind = ""] = type.split(":");
  if (provider === "random") return kind === "RandomId" ? REPLACEMENT_TRIGGER : RANDOM_VALUE;
  const isKubernetes = provider === "kubernetes";
  const known = isKubernetes ? own(KUBERNETES_LIFECYCLES, kind) : own(AZURE_LIFECYCLES, `${module}:${kind}`);
  return { replaceOnChanges: isKubernetes ? KUBERNETES_IDENTITY : [], fields: [], ...known };
}

/** Whether a path is at or under one of the patterns. */
export function isCovered(path: Path, patterns: readonly string[]): boolean {
  return patterns.some((pattern) => {
    const steps = pattern.split(".");
    return steps.length <= path.length && steps.every((step, index) => step === "*" || step === String(path[index]));
  });
}

/** What the table says of one field's change; undefined if nothing, which means that it is safe. */
export function fieldChangeOf(type: string, path: Path, old: unknown, next: unknown): FieldChange | undefined {
  return lifecycleOf(type).fields.find(({ paths, when }) => isCovered(path, paths) && (when?.(old, next) ?? true));
}
