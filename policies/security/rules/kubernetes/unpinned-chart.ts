import type { ResourceRule } from "../../../engine/rule";
import { HELM_KINDS } from "../../../reading/operators";

export const unpinnedChart: ResourceRule = {
  id: "unpinned-chart",
  level: "mandatory",
  severity: "medium",
  reason: "A chart without an exact version upgrades its operator, and all that it runs, on any `pulumi up`.",
  fix: "Set version to one release.",
  kinds: HELM_KINDS,
  *check({ props }) {
    const [chart, version] = [props.at("chart"), props.at("version")];
    const isFixedByItsPath = chart.matches(/^[./]|\.tgz$|@sha256:|:v?\d[\w.+-]*$/) || props.at("path").exists;
    if (!isFixedByItsPath && !version.isUnknown && !version.matches(/^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/)) {
      yield version.violation("The chart has no exact version.");
    }
  },
};
