import type { Shape } from "../../components/catalog/field-shapes";
import { DEVICE_PLUGINS, NIC_POLICY_SPEC } from "../../components/catalog/nic-policy";
import {
  ACTIVE_CHECK_SPEC,
  JAILED_CONFIG_SPEC,
  NODE_CONFIGURATOR_SPEC,
  NODE_SET_SPEC,
  REMOVED_FIELDS,
  SLURM_CLUSTER_SPEC,
} from "../../components/catalog/soperator-fields";
import { isRecord, own } from "../../components/util/collections";
import { Field } from "../engine/field";
import type { Inventory } from "../engine/inventory";
import { Kind, shortKind } from "../engine/kinds";
import type { Resource } from "../engine/resource";
import { crdOf } from "./crd-schema";

const SPECS: Readonly<Record<string, Shape>> = {
  [Kind.SlurmCluster]: SLURM_CLUSTER_SPEC,
  [Kind.NodeSet]: NODE_SET_SPEC,
  [Kind.NodeConfigurator]: NODE_CONFIGURATOR_SPEC,
  [Kind.ActiveCheck]: ACTIVE_CHECK_SPEC,
  [Kind.JailedConfig]: JAILED_CONFIG_SPEC,
  [Kind.NicPolicy]: NIC_POLICY_SPEC,
};

/** The kinds of Soperator and of the Network Operator whose fields the catalog describes. */
export const DESCRIBED_KINDS = Object.keys(SPECS);

/** The shape of an object's `spec`. It is undefined when the input holds the kind's CRD, which is then the authority. */
export function specShapeOf(resource: Resource, inventory: Inventory): Shape | undefined {
  return crdOf(resource, inventory) ? undefined : own(SPECS, resource.kind);
}

/** The release of Soperator that dropped a field, and what to do instead. */
export function removalOf(resource: Resource, { path }: Field): (typeof REMOVED_FIELDS)[string] | undefined {
  return own(REMOVED_FIELDS, `${shortKind(resource.kind)} ${path.slice(1).join(".")}`);
}

/** The `config` of a NicClusterPolicy's device plugin. */
export interface PluginConfig {
  readonly text: Field;
  /** The JSON document in the text, or undefined if that is unknown or malformed. */
  readonly document?: Field;
  readonly shape: Shape;
  readonly resources: readonly Field[];
}

export function parsedJson(field: Field): Field | undefined {
  try {
    return new Field(JSON.parse(field.text() ?? ""));
  } catch {
    return undefined;
  }
}

/** Go reads the keys of a JSON document in any letter case. This spells them as the shape does. */
function respelt(value: unknown, { each, fields }: Shape): unknown {
  if (Array.isArray(value) && each) return value.map((item) => respelt(item, each));
  if (!isRecord(value) || !fields) return value;
  return Object.fromEntries(
    Object.entries(value).map(([typed, inner]) => {
      const [key, shape] = [...fields].find(([known]) => known.toLowerCase() === typed.toLowerCase()) ?? [typed, {}];
      return [key, respelt(inner, shape)];
    }),
  );
}

export function pluginConfigsOf({ props }: Resource): PluginConfig[] {
  return Object.entries(DEVICE_PLUGINS)
    .filter(([plugin]) => props.at("spec").member(plugin).exists)
    .map(([plugin, { list, config }]) => {
      const text = props.at(`spec.${plugin}.config`);
      const parsed = parsedJson(text);
      const document = parsed && new Field(respelt(parsed.raw, config));
      return { text, document, shape: config, resources: document?.at(list).items() ?? [] };
    });
}
