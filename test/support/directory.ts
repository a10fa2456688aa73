import { tokensOf } from "./manual";

/** The two sssd.conf of the manual, so that what is tested is what people copy. */
export const [LDAP_EXAMPLE, ENTRA_EXAMPLE] = tokensOf("docs/administrators/users.md")
  .filter(({ type, info }) => type === "fence" && info === "ini")
  .map(({ content }) => content);
