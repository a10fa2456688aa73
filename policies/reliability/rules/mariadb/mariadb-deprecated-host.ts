import { CHARTS, IMAGES } from "../../../../components/catalog/versions";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { HELM_KINDS } from "../../../reading/operators";

const DEPRECATED = /^(https:\/\/helm|docker-registry\d*)\.mariadb\.com(\/|$)/;
const PATHS = ["spec.image", "repositoryOpts.repo", "chart"];

export const mariadbDeprecatedHost: ResourceRule = {
  id: "mariadb-deprecated-host",
  level: "advisory",
  severity: "medium",
  reason:
    "helm.mariadb.com and docker-registry*.mariadb.com are being removed. Then no server can start on a new node.",
  fix: `Take the charts from ${CHARTS.mariadbOperator.repository}, and an image such as ${IMAGES.mariadb}.`,
  kinds: [Kind.MariaDb, ...HELM_KINDS],
  *check({ props }) {
    for (const source of PATHS.map((path) => props.at(path)))
      if (source.matches(DEPRECATED)) yield source.violation("This host is deprecated.");
  },
};
