import type { input } from "@pulumi/kubernetes/types";
import type * as pulumi from "@pulumi/pulumi";
import type { Options } from "../common/options";
import { after } from "../common/ordering";
import { createServiceAccount } from "../common/rbac";
import type { SlurmClusterArgs } from "./args";

type Rule = input.rbac.v1.PolicyRule;

/** The ServiceAccounts that Soperator expects but does not create. */
export interface ServiceAccounts {
  readonly controller: pulumi.Input<string>;
  readonly sconfigcontroller: pulumi.Input<string>;
  readonly exporter?: pulumi.Input<string>;
}

const SLURM_GROUP = "slurm.nebius.ai";
const READ = ["get", "list", "watch"];

function allow(apiGroup: string, resources: string[], verbs: string[]): Rule {
  return { apiGroups: [apiGroup], resources, verbs };
}

/** The key with which a daemon signs its own tokens for the REST API. It is fetched by name, and never watched. */
function readSigningKey({ name }: SlurmClusterArgs): Rule {
  return { ...allow("", ["secrets"], ["get"]), resourceNames: [`${name}-rest-jwt-key`] };
}

/** sconfigcontroller writes Slurm's configuration into the jail. */
const SCONFIGCONTROLLER_RULES = [
  allow("", ["configmaps"], READ),
  allow("", ["events"], ["create", "patch"]),
  allow("coordination.k8s.io", ["leases"], [...READ, "create", "update", "patch"]),
  allow(SLURM_GROUP, ["jailedconfigs"], [...READ, "create", "update", "patch", "delete"]),
  allow(SLURM_GROUP, ["jailedconfigs/status"], ["get", "update", "patch"]),
  allow(SLURM_GROUP, ["jailedconfigs/finalizers"], ["update"]),
];

/**
 * The controller powers workers up and down. It always has these permissions, so that adding the first autoscaling node
 * set does not restart it.
 */
const CONTROLLER_RULES = [
  allow(SLURM_GROUP, ["nodesets"], READ),
  allow(SLURM_GROUP, ["nodesetpowerstates"], [...READ, "create", "update"]),
  allow(SLURM_GROUP, ["nodesetpowerstates/status"], ["get"]),
];

export function createServiceAccounts(name: string, args: SlurmClusterArgs, options: Options): ServiceAccounts {
  const create = (role: string, rules: Rule[]): pulumi.Output<string> => {
    const account = { name: `${args.name}-${role}`, namespace: args.namespace, rules };
    return after(account.name, createServiceAccount(`${name}-${role}`, account, options));
  };
  return {
    controller: create("slurm-controller", CONTROLLER_RULES),
    sconfigcontroller: create("sconfigcontroller", [...SCONFIGCONTROLLER_RULES, readSigningKey(args)]),
    exporter: args.exporter ? create("exporter", [readSigningKey(args)]) : undefined,
  };
}
