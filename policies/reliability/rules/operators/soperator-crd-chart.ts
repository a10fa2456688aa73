import { SOPERATOR_CRD_CHART } from "../../../../components/catalog/versions";
import { isOlder } from "../../../../components/util/versions";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { chartNameOf } from "../../../reading/operators";

export const soperatorCrdChart: ResourceRule = {
  id: "soperator-crd-chart",
  // The provider may store its releases in SQL, and a mirror may hold a smaller chart.
  level: "advisory",
  severity: "high",
  reason: "Helm stores a release in one Secret of at most 1 MiB, and Soperator's CRD chart needs more.",
  fix: "Remove this release, and let helm-soperator install the CRDs: do not set skipCrds on it.",
  kinds: [Kind.Release],
  *check(release) {
    const version = release.props.at("version");
    const isTooLarge = version.isAbsent || isOlder(SOPERATOR_CRD_CHART.lastThatFits, version.text());
    if (chartNameOf(release) === SOPERATOR_CRD_CHART.name && isTooLarge)
      yield release.props.at("chart").violation("The API server will reject this release's Secret as too large.");
  },
};
