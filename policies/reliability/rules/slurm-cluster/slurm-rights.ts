import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import { objectName } from "../../../engine/resource";
import type { StackRule } from "../../../engine/rule";
import { isDenied, rolesOf } from "../../../reading/rbac";
import { hasScalingSet, role } from "../../../reading/slurm";

type Right = [verb: string, objects: string, name?: string];

const WRITER_RIGHTS: Right[] = [
  ["watch", "configmaps"],
  ["create", "leases"],
  ["watch", "jailedconfigs"],
  ["patch", "jailedconfigs/status"],
];
const POWER_RIGHTS: Right[] = [
  ["get", "nodesets"],
  ["update", "nodesetpowerstates"],
];

export const slurmRights: StackRule = {
  id: "slurm-rights",
  level: "mandatory",
  severity: "high",
  reason:
    "Without their roles, sconfigcontroller never writes Slurm's configuration, the controller cannot start a worker that scales, and the exporter cannot sign in.",
  fix: "Bind the account to a role with the rights that Soperator's slurm-cluster chart gives it. Of Secrets, it needs only get on the cluster's rest-jwt-key.",
  kinds: [Kind.SlurmCluster],
  *checkAmong(cluster, inventory) {
    const scales = hasScalingSet(cluster, inventory);
    const controller = role(cluster, "controller.serviceAccountName");
    if (scales && controller.isEmpty) yield controller.violation("A set scales, and the controller has no account.");
    const clusterName = objectName(cluster);
    // Both daemons fetch this key by name to sign their REST tokens, and neither caches Secrets.
    const readSigningKey: Right = ["get", "secrets", clusterName && `${clusterName}-rest-jwt-key`];
    const exporter = role(cluster, "exporter");
    const hasOtherToken = exporter.mayContain(/standalone|static-token|SLURM_EXPORTER_TOKEN/);
    const needs: [Field, Right[]][] = [
      [cluster.props.at("spec.sConfigController.serviceAccountName"), [...WRITER_RIGHTS, readSigningKey]],
      [exporter.at("serviceAccountName"), exporter.at("enabled").isOn && !hasOtherToken ? [readSigningKey] : []],
      [controller, scales ? POWER_RIGHTS : []],
    ];
    for (const [account, rights] of needs.filter(([name]) => name.isSet)) {
      const roles = rolesOf(account.text(), inventory) ?? [];
      for (const [verb, objects, name] of rights)
        if (isDenied(roles, verb, objects, name))
          yield account.violation(`The account may not ${verb} ${name ? `${objects}/${name}` : objects}.`);
    }
  },
};
