import { isOlder } from "../../../../components/util/versions";
import type { Field } from "../../../engine/field";
import { namespaceOf, type Resource } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { CLICKHOUSE_KINDS } from "../../../reading/databases";
import { envValue, HELM_KINDS, isReleaseOf, OPERATORS, releasesOf } from "../../../reading/operators";

function watchList({ props }: Resource): Field {
  return props.at("values.configs.files").member("config.yaml").at("watch.namespaces");
}

function mayWatch(release: Resource, namespace: string): boolean {
  const override = envValue(release.props.at("values.operator.env"), "WATCH_NAMESPACES");
  const list = [override, watchList(release).at("include"), watchList(release)].find(({ isEmpty }) => !isEmpty);
  if (!list) return !release.props.at("namespace").isNot(namespace, "kube-system");
  // Only literal names are compared. Any other regular expression is assumed to match.
  const entries = list
    .texts()
    .flatMap((text) => text.split(","))
    .map((text) => text.trim());
  return !list.isWhole || entries.some((entry) => !/^[a-z0-9-]+$/.test(entry) || namespace.includes(entry));
}

export const clickhouseOperatorWatch: StackRule = {
  id: "clickhouse-operator-watch",
  level: "mandatory",
  severity: "high",
  reason:
    "Unless it runs in kube-system, the ClickHouse operator watches only its own namespace by default. An " +
    "installation in another namespace gets no status and no events.",
  fix:
    'List the namespaces as regular expressions under watch.namespaces in the chart\'s configs.files["config.yaml"] ' +
    'value. Use ".*" for all namespaces.',
  kinds: [...HELM_KINDS, ...CLICKHOUSE_KINDS],
  *checkAmong(resource, inventory) {
    if (isReleaseOf(resource, OPERATORS.clickhouse)) {
      const list = watchList(resource);
      for (const entry of list.items())
        if (entry.is("*")) yield entry.violation('"*" is not a valid regular expression.');
      if (list.members().length > 0 && isOlder(resource.props.at("version").text(), "0.26.0"))
        yield list.violation("Before version 0.26.0, the chart expects a list here, not a map.");
    }
    const namespace = namespaceOf(resource);
    const releases = releasesOf(OPERATORS.clickhouse.chart, inventory);
    if (namespace !== undefined && releases.length > 0 && !releases.some((release) => mayWatch(release, namespace))) {
      yield resource.props.at("metadata.namespace").violation("The ClickHouse operator does not watch this namespace.");
    }
  },
};
