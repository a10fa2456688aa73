import type { ResourceRule } from "../../../engine/rule";
import { HELM_KINDS } from "../../../reading/operators";

/** A local directory, a packaged chart, or an OCI reference with a digest or a version. */
const PINNED_REFERENCE = /^[./]|\.tgz$|@sha256:|:v?\d[\w.+-]*$/;
const EXACT_VERSION = /^v?\d+\.\d+\.\d+([-+][\w.+-]+)?$/;

export const unpinnedChart: ResourceRule = {
  id: "unpinned-chart",
  level: "mandatory",
  severity: "medium",
  reason:
    "Without an exact chart version, any `pulumi up` can upgrade the release, " +
    "and with an operator everything that it manages.",
  fix: "Set version to an exact chart version, such as 1.2.3.",
  kinds: HELM_KINDS,
  *check({ props }) {
    const chart = props.at("chart");
    const version = props.at("version");
    const isPinnedByReference = chart.matches(PINNED_REFERENCE) || props.at("path").exists;
    if (!isPinnedByReference && !version.isUnknown && !version.matches(EXACT_VERSION)) {
      yield version.violation("The chart is not pinned to an exact version.");
    }
  },
};
