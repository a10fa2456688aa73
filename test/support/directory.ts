import MarkdownIt from "markdown-it";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./files";

/** The two sssd.conf of the manual, so that what is tested is what people copy. */
export const [LDAP_EXAMPLE, ENTRA_EXAMPLE] = new MarkdownIt()
  .parse(readFileSync(join(ROOT, "docs/administrators/users.md"), "utf8"), {})
  .filter(({ type, info }) => type === "fence" && info === "ini")
  .map(({ content }) => content);
