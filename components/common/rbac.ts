import * as core from "@pulumi/kubernetes/core/v1";
import * as rbac from "@pulumi/kubernetes/rbac/v1";
import type { input } from "@pulumi/kubernetes/types";
import type * as pulumi from "@pulumi/pulumi";
import { dependingOn, type Options } from "./options";

interface Role {
  readonly name: string;
  readonly namespace: pulumi.Input<string>;
  readonly rules: input.rbac.v1.PolicyRule[];
}

interface Grant extends Role {
  readonly serviceAccountName: pulumi.Input<string>;
}

/** Creates a Role, and returns its binding to a ServiceAccount in the same namespace. */
export function grantPermissions(
  name: string,
  { serviceAccountName, rules, ...metadata }: Grant,
  options: Options,
  ...beforeBinding: pulumi.Resource[]
): pulumi.Resource {
  const role = new rbac.Role(name, { metadata, rules }, options);
  return new rbac.RoleBinding(
    name,
    {
      metadata,
      roleRef: { apiGroup: "rbac.authorization.k8s.io", kind: "Role", name: metadata.name },
      subjects: [{ kind: "ServiceAccount", name: serviceAccountName, namespace: metadata.namespace }],
    },
    dependingOn(options, ...beforeBinding, role),
  );
}

/** Creates a ServiceAccount with a Role of the same name, and returns the RoleBinding. */
export function createServiceAccount(name: string, { rules, ...metadata }: Role, options: Options): pulumi.Resource {
  const account = new core.ServiceAccount(name, { metadata }, options);
  return grantPermissions(name, { ...metadata, serviceAccountName: metadata.name, rules }, options, account);
}
