import { isGuid } from "../../../../components/catalog/azure-ids";
import { textAt, valueAt } from "../../../offline/values";
import { Unanswered } from "../results";
import type { Reader } from "./reader";
import { requiredText, stringsAt } from "./replies";

/** Who is signed in, as their token for Resource Manager says. */
export interface Caller {
  readonly objectId: string;
  readonly type: "User" | "ServicePrincipal";
  /** A user's sign-in name. */
  readonly name?: string;
  readonly applicationId?: string;
  /** Absent where the token does not list them, as for a member of over 200. */
  readonly groups?: readonly string[];
}

/** The signature is not verified: Azure does that, and nothing is granted on these claims. */
export function callerOf(token: string): Caller {
  const claims = claimsOf(token);
  const objectId = textAt(claims, "oid") ?? "";
  if (!isGuid(objectId)) throw new Unanswered("The access token does not say whose it is.");
  // Only a token that acts for a user has scopes.
  const isUser = textAt(claims, "idtyp") === "user" || textAt(claims, "scp") !== undefined;
  return {
    objectId,
    type: isUser ? "User" : "ServicePrincipal",
    name: textAt(claims, "upn") ?? textAt(claims, "unique_name"),
    applicationId: isUser ? undefined : textAt(claims, "appid"),
    groups: Array.isArray(valueAt(claims, "groups")) ? stringsAt(claims, "groups") : undefined,
  };
}

function claimsOf(token: string): unknown {
  try {
    return JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
  } catch {
    return undefined;
  }
}

/** The ids of the caller's groups, nested ones included. */
export async function groupsOf(
  { groups, type, objectId }: Caller,
  graph: Reader | undefined,
): Promise<readonly string[]> {
  if (groups) return groups;
  if (!graph) throw new Unanswered("The token does not list your groups, and this cloud has no Microsoft Graph.");
  const self = type === "User" ? "me" : `servicePrincipals/${objectId}`;
  const memberships = await graph.list(`/v1.0/${self}/transitiveMemberOf`, { $select: "id", $top: "999" });
  return memberships.map((membership) => requiredText(membership, "id"));
}
