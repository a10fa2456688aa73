import { memoize } from "../../util/memoize";

/** What `kindOfType` returns for the token of a row. */
export type KindOfType<Token extends string> = Token extends `kubernetes:${infer Group}/${string}:${infer Name}`
  ? `${Group}/${Name}`
  : Token extends `${"azure-native" | "pulumi"}:${infer Kind}`
    ? Kind
    : Token;

/**
 * Identifies a Pulumi type whatever its API version: by API group and kind in Kubernetes, such as `apps/Deployment`,
 * and by module and name in Azure, such as `network:Subnet`. Any other type is identified by its token.
 */
export const kindOfType = memoize((token): string => {
  const [pkg, module = "", name = ""] = token.split(":");
  const [group = ""] = module.split("/");
  if (pkg === "kubernetes") return `${/^v\d/.test(group) ? "core" : group}/${name}`;
  return pkg === "azure-native" || pkg === "pulumi" ? `${group}:${name}` : token;
});

/** Whether a resource has a type, in any of its API versions. */
export function isOfType({ type }: { readonly type: string }, token: string): boolean {
  return kindOfType(type) === kindOfType(token);
}
