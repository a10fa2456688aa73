import type { Field } from "../../../engine/field";
import type { ResourceRule } from "../../../engine/rule";
import { podTemplatesOf, templateUses, usesOtherTemplates } from "../../../reading/clickhouse";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";

const USES_BY_LIST = {
  podTemplates: /^podTemplate$/,
  volumeClaimTemplates: /olumeClaimTemplate$/,
  serviceTemplates: /erviceTemplates?$/,
};

export const clickhouseTemplates: ResourceRule = {
  id: "clickhouse-templates",
  level: "mandatory",
  severity: "high",
  reason: "A template does nothing until it is named, and a name without its template is passed over.",
  fix: "Name each template in defaults.templates or in a cluster, and declare each that is named.",
  kinds: CLICKHOUSE_KINDS,
  *check(installation) {
    const { props } = installation;
    if (usesOtherTemplates(installation) || !props.at("spec.defaults").isWhole) return;
    // A claim template can also be put to use by a container's mount.
    const mounts = podTemplatesOf(installation)
      .flatMap((template) => template.descendants())
      .filter(({ path }) => path.at(-2) === "volumeMounts");
    for (const [list, keys] of Object.entries(USES_BY_LIST)) {
      const names = props
        .at(`spec.templates.${list}`)
        .items()
        .map((template) => template.at("name"));
      const uses = templateUses(installation, keys);
      const mentions = [...uses, ...mounts.map((mount) => mount.at("name"))];
      const isAmong = (field: Field, others: Field[]): boolean =>
        !field.isSet || others.some((other) => !other.isNot(field.text() ?? ""));
      for (const name of names) if (!isAmong(name, mentions)) yield name.violation("Nothing uses this template.");
      for (const use of uses)
        if (!use.isEmpty && !isAmong(use, names)) yield use.violation("There is no such template.");
    }
  },
};
