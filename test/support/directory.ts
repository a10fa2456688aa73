import { codeBlocksIn } from "./manual";

/** The two sssd.conf of the manual, so that what is tested is what people copy. */
export const [LDAP_EXAMPLE, ENTRA_EXAMPLE] = codeBlocksIn("docs/administrators/users.md", "ini").map(
  ({ content }) => content,
);
