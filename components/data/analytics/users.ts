import type { Options } from "../../common/options";
import { mapKeys, mapValues, required, sortedEntries } from "../../util/collections";
import { generatePassword, type Password } from "../passwords";
import type { AnalyticsDatabaseArgs } from "./args";
import { ACCOUNTING_COLLECTION } from "./job-history/source";
import { fromSecret, type Settings } from "./resource-types";

export const SYNC_USER = "sync";

export const PROFILES: Settings = {
  // With readonly=1, a client could change no setting, not even the time limit that BI tools set.
  "reader/readonly": "2",
};

/** The permissions of each user, in addition to a password and the allowed client networks. */
const PERMISSIONS = {
  admin: { access_management: "1" },
  reader: { profile: "reader", "grants/query": ["GRANT SELECT ON slurm.*"] },
  [SYNC_USER]: {
    "grants/query": [
      "GRANT SELECT, INSERT, CREATE, ALTER TABLE, DROP TABLE, DROP VIEW ON slurm.*",
      "GRANT CREATE TEMPORARY TABLE, MYSQL, AZURE ON *.*",
      `GRANT NAMED COLLECTION ON ${ACCOUNTING_COLLECTION}`,
    ],
  },
} satisfies Record<string, Settings>;

export type Passwords = Record<string, Password>;

/** Generates a password for each user, and the `inter-server` secret unless it has another source. */
export function createPasswords(name: string, args: AnalyticsDatabaseArgs, options: Options): Passwords {
  const { admin, reader, sync, default: fallback, interServer } = args.passwordVersions ?? {};
  const versions = {
    admin,
    reader,
    [SYNC_USER]: sync,
    default: fallback,
    ...(!args.interServerSecret && { "inter-server": interServer }),
  };
  return mapValues(versions, (version, key) =>
    generatePassword(
      `${name}-${key}`,
      { secretName: `${args.name}-${key}`, namespace: args.namespace, version },
      options,
    ),
  );
}

export function usersConfiguration(passwords: Passwords, clientNetworks: string[]): Settings {
  const user = (name: string, settings: Settings): Settings =>
    mapKeys({ password: fromSecret(required(passwords, name).ref), ...settings }, (key) => `${name}/${key}`);
  return sortedEntries<Settings>(PERMISSIONS).reduce(
    (all, [name, permissions]) => ({ ...all, ...user(name, { ...permissions, "networks/ip": clientNetworks }) }),
    // This user stays limited to the servers' own addresses. Distributed queries use the inter-server secret instead.
    user("default", {}),
  );
}
