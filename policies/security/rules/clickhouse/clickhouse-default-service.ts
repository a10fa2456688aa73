import { isOlder } from "../../../../components/util/versions";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { OPERATORS, versionOf } from "../../../reading/operators";

export const clickhouseDefaultService: StackRule = {
  id: "clickhouse-default-service",
  level: "mandatory",
  severity: "critical",
  reason: "Up to 0.23.3, the operator gives every installation a LoadBalancer, which on AKS is public.",
  fix: "Upgrade the operator, or name a ClusterIP service template in defaults.templates.serviceTemplate.",
  kinds: [Kind.ClickHouse],
  *checkAmong(installation, inventory) {
    const template = installation.props.at("spec.defaults.templates.serviceTemplate");
    if (template.isAbsent && isOlder(versionOf(OPERATORS.clickhouse, inventory), "0.23.4")) {
      yield template.violation("This operator version makes the installation public.");
    }
  },
};
