import { SOPERATOR } from "../../catalog/soperator";
import { own, repeats, sortedEntries, sortedUnique } from "../../util/collections";
import { prefixPaths, type Path } from "../../util/paths";
import { SECRET_MASK } from "../../util/text";
import { certificateErrors } from "../../validation/certificates";
import { countErrors, errorIf, invalid, rangeErrors, type ValidationError } from "../../validation/errors";
import { publicKeyErrors } from "../../validation/ssh-keys";
import { suggest } from "../../validation/suggest";
import type { Warning } from "../../validation/warnings";
import type { AccountArgs, SssdArgs, UserArgs, UsersAndAccountsArgs } from "../users/args";
import { homeOf, personalGroups } from "../users/records";

/** All of them go into one ConfigMap, which holds 1 MiB. */
const MAX_USERS = 1000;
const MAX_KEY_BYTES = 700_000;
/** NFS sends this many groups with a request, and the server ignores the rest without a word. */
const MAX_NFS_GROUPS = 16;
/** Below lie the system's own, and the owner of slurm.conf. */
const IDS = { min: SOPERATOR.configOwnerId + 1, max: 2 ** 31 - 1 };
const NOBODY = [65_534, 65_535];
const SYSTEM_NAMES =
  `root daemon bin sys sync games man lp mail news uucp proxy www-data backup list irc gnats nobody sshd
  adm tty disk kmem dialout fax voice cdrom floppy tape sudo audio dip operator src shadow utmp video sasl plugdev staff
  users nogroup crontab messagebus docker munge slurm`.split(/\s+/);

export function usersAndAccountsErrors(people: UsersAndAccountsArgs): ValidationError[] {
  const [users, groups] = [sortedEntries(people.users), sortedEntries(people.groups)];
  const keyBytes = users.flatMap(([, user]) => user.sshPublicKeys ?? []).join().length;
  return [
    ...countErrors(["users"], users.length, MAX_USERS, "use sssd for more"),
    ...errorIf(keyBytes > MAX_KEY_BYTES, ["users"], `${keyBytes} bytes of keys`, "These are too many keys. Use sssd."),
    ...users.flatMap(([name, user]) => prefixPaths(["users", name], userErrors(name, user, people))),
    ...groups.flatMap(([name, { gid }]) =>
      prefixPaths(["groups", name], [...unixNameErrors(name, SYSTEM_NAMES), ...unixIdErrors(["gid"], gid)]),
    ),
    ...sortedEntries(people.accounts).flatMap(([name, account]) =>
      prefixPaths(["accounts", name], accountErrors(name, account)),
    ),
    ...clashErrors(people),
    ...prefixPaths(["sssd"], people.sssd ? sssdErrors(people.sssd) : []),
  ];
}

export function usersAndAccountsWarnings({ users, accounts }: UsersAndAccountsArgs): Warning[] {
  if (sortedEntries(accounts).length === 0) return [];
  const message = "A job needs an account, and this user has none. Give one, unless they are only to sign in.";
  return sortedEntries(users)
    .filter(([, user]) => !user.accounts?.length)
    .map(([name]) => ({ rule: "user-without-account", path: ["users", name], message }));
}

function unixNameErrors(name: string, taken: readonly string[]): ValidationError[] {
  const rule = "Use up to 32 lower-case letters, digits, dots, hyphens and underscores, starting with a letter.";
  return [
    ...errorIf(!/^[a-z][a-z0-9._-]{0,31}$/.test(name), [], name, `This is not a valid name. ${rule}`),
    ...errorIf(taken.includes(name), [], name, "The system has this name already. Choose another."),
  ];
}

function unixIdErrors(path: Path, id: number | undefined): ValidationError[] {
  return [
    ...rangeErrors(path, id, IDS, "as the id"),
    ...errorIf(id !== undefined && NOBODY.includes(id), path, id, "This id stands for nobody. Choose another."),
  ];
}

function userErrors(name: string, user: UserArgs, people: UsersAndAccountsArgs): ValidationError[] {
  const { home, groups = [], sshPublicKeys = [] } = user;
  const unknown = (key: "groups" | "accounts"): ValidationError[] =>
    (user[key] ?? []).flatMap((entry, index) =>
      own<unknown>(people[key], entry)
        ? []
        : [invalid([key, index], entry, `This is not among ${key}. ${suggest(entry, Object.keys(people[key] ?? {}))}`)],
    );
  const notHome =
    "Give a folder under /home, where alone SSH looks for keys, in letters, digits, dots, hyphens and underscores.";
  return [
    ...unixNameErrors(name, SYSTEM_NAMES),
    ...unixIdErrors(["uid"], user.uid),
    ...unixIdErrors(["gid"], user.gid),
    ...unknown("groups"),
    ...countErrors(
      ["groups"],
      sortedUnique(groups).length,
      MAX_NFS_GROUPS - 1,
      `NFS carries ${MAX_NFS_GROUPS} with the primary one`,
    ),
    ...unknown("accounts"),
    ...sshPublicKeys.flatMap((key, index) => publicKeyErrors(["sshPublicKeys", index], key)),
    ...errorIf(home !== undefined && !/^\/home(\/\w[\w.-]*)+$/.test(home), ["home"], home, notHome),
  ];
}

function accountErrors(name: string, { fairShare, maxGpus, maxCpus }: AccountArgs): ValidationError[] {
  const limit = { min: 0, max: 10_000_000 };
  return [
    ...unixNameErrors(name, ["root"]),
    ...rangeErrors(["fairShare"], fairShare, { ...limit, min: 1 }, "shares"),
    ...rangeErrors(["maxGpus"], maxGpus, limit, "GPUs"),
    ...rangeErrors(["maxCpus"], maxCpus, limit, "CPUs"),
  ];
}

function clashErrors(people: UsersAndAccountsArgs): ValidationError[] {
  const users = sortedEntries(people.users);
  const personal = sortedEntries(personalGroups(people));
  const sameUids = repeats(users, ([, { uid }]) => String(uid));
  const gids = [
    ...sortedEntries(people.groups).map(([name, { gid }]) => ({ name, gid, path: ["groups", name, "gid"] })),
    ...personal
      .filter(([name]) => !sameUids.some(([[repeat]]) => repeat === name))
      .map(([name, { gid }]) => ({ name, gid, path: ["users", name, "gid"] })),
  ];
  const sharedGid = "Give each its own, or declare one group for both.";
  return [
    ...sameUids.map(([[name, { uid }], [first]]) =>
      invalid(
        ["users", name, "uid"],
        uid,
        `The user "${first}" has this id too, and would own the same files. Give each their own.`,
      ),
    ),
    ...repeats(gids, ({ gid }) => String(gid)).map(([{ gid, path }, first]) =>
      invalid(path, gid, `The group "${first.name}" has this id too. ${sharedGid}`),
    ),
    ...personal
      .filter(([name]) => own(people.groups, name))
      .map(([name, { gid }]) =>
        invalid(["users", name, "gid"], gid, "A group has this user's name. Give its gid here, or rename it."),
      ),
    ...repeats(users, ([name, user]) => homeOf(name, user)).map(([[name, { home }], [first]]) =>
      invalid(["users", name, "home"], home, `The user "${first}" has this home too. Give each their own.`),
    ),
  ];
}

function sssdErrors({ config, caCertificate }: SssdArgs): ValidationError[] {
  const isWrong = typeof config === "string" && !/^\[domain\/.+\]/m.test(config);
  return [
    ...errorIf(isWrong, ["config"], SECRET_MASK, "This has no [domain/...] section. Give the text of an sssd.conf."),
    ...(caCertificate === undefined ? [] : certificateErrors(caCertificate)),
  ];
}
