import { mapKeys, mapValues, sortedEntries, sortedUnique } from "../../util/collections";
import type { GroupArgs, UserArgs, UsersAndAccountsArgs } from "./args";

export function homeOf(name: string, { home = `/home/${name}` }: UserArgs): string {
  return home;
}

/** Whether a mount at this path holds home directories. */
export function holdsHomes(mountPath: string): boolean {
  return `${mountPath}/`.startsWith("/home/");
}

/** The groups that are created for users whose primary group is not a declared one. */
export function personalGroups({ users, groups = {} }: UsersAndAccountsArgs): Record<string, GroupArgs> {
  const declared = new Set(Object.values(groups).map(({ gid }) => gid));
  return Object.fromEntries(
    sortedEntries(users).flatMap(([name, { uid, gid }]) =>
      gid !== undefined && declared.has(gid) ? [] : [[name, { gid: gid ?? uid }]],
    ),
  );
}

/** A file of `key=value` lines for each user, group and account. The script reads them as data. */
export function userAndAccountRecords(args: UsersAndAccountsArgs): Record<string, string> {
  const users = mapValues(args.users, (user, name) => [
    `uid=${user.uid}`,
    `gid=${user.gid ?? user.uid}`,
    `home=${homeOf(name, user)}`,
    `sudo=${user.sudo ?? false}`,
    `groups=${sortedUnique(user.groups ?? []).join()}`,
    `accounts=${[...new Set(user.accounts)].join()}`,
    ...(user.sshPublicKeys ?? []).map((key) => `key=${key.trim()}`),
  ]);
  const groups = mapValues({ ...args.groups, ...personalGroups(args) }, ({ gid }) => [`gid=${gid}`]);
  // In Slurm, -1 means no limit.
  const accounts = mapValues(args.accounts, ({ fairShare = 1, maxCpus = -1, maxGpus = -1 }) => [
    `shares=${fairShare}`,
    `limits=cpu=${maxCpus},gres/gpu=${maxGpus}`,
  ]);
  const files = {
    ...mapKeys(users, (name) => `user-${name}`),
    ...mapKeys(groups, (name) => `group-${name}`),
    ...mapKeys(accounts, (name) => `account-${name}`),
  };
  return mapValues(files, (lines) => lines.map((line) => `${line}\n`).join(""));
}
