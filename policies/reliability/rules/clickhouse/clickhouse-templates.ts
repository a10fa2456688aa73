import type { Field } from "../../../engine/field";
import type { ResourceRule } from "../../../engine/rule";
import { podTemplatesOf, templateUses, usesOtherTemplates } from "../../../reading/clickhouse";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

/** For each list in `spec.templates`, the keys that refer to its entries, such as `dataVolumeClaimTemplate`. */
const REFERENCE_KEYS = {
  podTemplates: /^podTemplate$/,
  volumeClaimTemplates: /[vV]olumeClaimTemplate$/,
  serviceTemplates: /[sS]erviceTemplates?$/,
};

export const clickhouseTemplates: ResourceRule = {
  id: "clickhouse-templates",
  level: "mandatory",
  severity: "high",
  reason:
    "The ClickHouse operator applies a template only where it is referenced by name, and silently ignores a " +
    "reference to a template that does not exist.",
  fix:
    "Reference each template in defaults.templates or in a cluster's templates, and declare each referenced " +
    "template in spec.templates.",
  kinds: CLICKHOUSE_KINDS,
  *check(installation) {
    const { props } = installation;
    if (usesOtherTemplates(installation) || !props.at("spec.defaults").isWhole) return;
    // A container's volumeMounts can also refer to a volume claim template.
    const mounts = podTemplatesOf(installation)
      .flatMap((template) => template.descendants())
      .filter(({ path }) => path.at(-2) === "volumeMounts");
    for (const [list, keys] of Object.entries(REFERENCE_KEYS)) {
      const names = props
        .at(`spec.templates.${list}`)
        .items()
        .map((template) => template.at("name"));
      const references = templateUses(installation, keys);
      const mentions = [...references, ...mounts.map((mount) => mount.at("name"))];
      const mayBeAmong = (field: Field, others: Field[]): boolean =>
        !field.isSet || others.some((other) => !other.isNot(field.text() ?? ""));
      for (const name of names)
        if (!mayBeAmong(name, mentions)) yield name.violation("This template is never referenced.");
      for (const reference of references)
        if (!reference.isEmpty && !mayBeAmong(reference, names))
          yield reference.violation(`spec.templates.${list} has no template with this name.`);
    }
  },
};
