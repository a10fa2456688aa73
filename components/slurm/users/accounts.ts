// The accounts that a cluster ends up with, and who is in them.
import { BUILT_IN_QOS } from "../../catalog/slurm-conf";
import { groupBy, mapValues, own, sortedEntries, sortedUnique } from "../../util/collections";
import type { AccountArgs, UsersAndAccountsArgs } from "./args";

/** Slurm enforces a QOS only for jobs that have an account, so a cluster with QOS and no accounts gets this one. */
const IMPLIED_ACCOUNT = "default";

export function hasImpliedAccount({ accounts = {}, qos = {} }: UsersAndAccountsArgs): boolean {
  return Object.keys(accounts).length === 0 && Object.keys(qos).length > 0;
}

export function effectiveAccounts(args: UsersAndAccountsArgs): Record<string, AccountArgs> {
  if (!hasImpliedAccount(args)) return args.accounts ?? {};
  return { [IMPLIED_ACCOUNT]: { qos: [...new Set([BUILT_IN_QOS, ...sortedUnique(Object.keys(args.qos ?? {}))])] } };
}

/** Each declared user's accounts, with the default first: their own, and then those of their declared groups. */
export function accountsByUser(args: UsersAndAccountsArgs): Record<string, string[]> {
  if (hasImpliedAccount(args)) return mapValues(args.users, () => [IMPLIED_ACCOUNT]);
  const mappings = sortedEntries(args.accounts).flatMap(([account, { groups = [] }]) =>
    groups.map((group) => ({ account, gid: own(args.groups, group)?.gid })),
  );
  const byGid = groupBy(mappings, ({ gid }) => gid);
  return mapValues(args.users, ({ uid, gid = uid, groups = [], accounts = [] }) => {
    const gids = [gid, ...groups.flatMap((group) => own(args.groups, group)?.gid ?? [])];
    const mapped = gids.flatMap((id) => byGid.get(id) ?? []).map(({ account }) => account);
    return [...new Set([...accounts, ...sortedUnique(mapped)])];
  });
}

/** The groups of an account that are looked up in the directory, because the cluster does not declare them. */
export function directoryGroups({ groups = [] }: AccountArgs, args: UsersAndAccountsArgs): string[] {
  return sortedUnique(groups.filter((group) => !own(args.groups, group)));
}
