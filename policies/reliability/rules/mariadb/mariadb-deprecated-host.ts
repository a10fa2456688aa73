import { IMAGES } from "../../../../components/catalog/versions";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { HELM_KINDS, OPERATORS } from "../../../reading/operators";

const DEPRECATED_HOST = /^(https:\/\/helm|docker-registry\d*)\.mariadb\.com(\/|$)/;
const SOURCE_FIELDS = ["spec.image", "repositoryOpts.repo", "chart"];

export const mariadbDeprecatedHost: ResourceRule = {
  id: "mariadb-deprecated-host",
  level: "advisory",
  severity: "medium",
  reason:
    "helm.mariadb.com and docker-registry*.mariadb.com are deprecated and will be shut down. After that, MariaDB " +
    "cannot start on a node that has not cached its image.",
  fix: `Install the charts from ${OPERATORS.mariadb.chart.repository}, and use an image such as ${IMAGES.mariadb}.`,
  kinds: [Kind.MariaDb, ...HELM_KINDS],
  *check({ props }) {
    for (const source of SOURCE_FIELDS.map((path) => props.at(path)))
      if (source.matches(DEPRECATED_HOST)) yield source.violation("This registry or chart repository is deprecated.");
  },
};
