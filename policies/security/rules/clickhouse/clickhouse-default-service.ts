import { isOlder } from "../../../../components/util/versions";
import { Kind } from "../../../engine/kinds";
import type { StackRule } from "../../../engine/rule";
import { OPERATORS, versionOf } from "../../../reading/operators";

export const clickhouseDefaultService: StackRule = {
  id: "clickhouse-default-service",
  level: "mandatory",
  severity: "critical",
  reason:
    "Up to version 0.23.3, the ClickHouse operator creates a LoadBalancer Service for every installation, and on AKS " +
    "that gets a public IP address.",
  fix:
    "Upgrade the operator to 0.23.4 or later, or name a ClusterIP service template in " +
    "spec.defaults.templates.serviceTemplate.",
  kinds: [Kind.ClickHouse],
  *checkAmong(installation, inventory) {
    const template = installation.props.at("spec.defaults.templates.serviceTemplate");
    if (template.isAbsent && isOlder(versionOf(OPERATORS.clickhouse, inventory), "0.23.4")) {
      yield template.violation("This operator version exposes the installation through a public load balancer.");
    }
  },
};
