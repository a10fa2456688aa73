// The Database, User and Grant resources, from which the operator creates objects inside the server.
import type * as pulumi from "@pulumi/pulumi";
import { SOPERATOR } from "../../../catalog/soperator";
import type { Manifest, SecretKeyRef } from "../../../common/kubernetes";
import type { AccountingDatabaseArgs } from "../args";
import { serverName } from "../restore";
import { awaited } from "./common";

export interface DatabaseUser {
  readonly name: string;
  readonly privileges: string[];
  readonly maxConnections: number;
}

export const USERS = {
  // slurmdbd opens a connection for each of its clients, and the operator's default is 10.
  slurm: { name: "slurm", privileges: ["ALL PRIVILEGES"], maxConnections: 100 },
  // It covers the whole database, because a grant on a table fails until slurmdbd has created that table.
  reader: { name: "reader", privileges: ["SELECT"], maxConnections: 40 },
} satisfies Record<string, DatabaseUser>;

interface SqlObjectSpec {
  mariaDbRef: { name: string };
  cleanupPolicy: "Skip" | "Delete";
}

interface UserSpec extends SqlObjectSpec {
  name: string;
  host: string;
  passwordSecretKeyRef: pulumi.Input<SecretKeyRef>;
  maxUserConnections: number;
}

interface GrantSpec extends SqlObjectSpec {
  username: string;
  host: string;
  database: string;
  table: string;
  privileges: string[];
}

/** By default, deleting one of these resources makes the operator drop the SQL object, with its data. */
function sqlObject(args: AccountingDatabaseArgs): SqlObjectSpec {
  return { mariaDbRef: { name: serverName(args) }, cleanupPolicy: "Skip" };
}

export function databaseManifest(args: AccountingDatabaseArgs): Manifest<SqlObjectSpec & { name: string }> {
  return awaited("Database", serverName(args), args, { ...sqlObject(args), name: SOPERATOR.database });
}

export function userManifest(
  args: AccountingDatabaseArgs,
  user: DatabaseUser,
  password: pulumi.Input<SecretKeyRef>,
): Manifest<UserSpec> {
  return awaited("User", `${serverName(args)}-${user.name}`, args, {
    ...sqlObject(args),
    name: user.name,
    host: "%",
    passwordSecretKeyRef: password,
    maxUserConnections: user.maxConnections,
  });
}

export function grantManifest(args: AccountingDatabaseArgs, user: DatabaseUser): Manifest<GrantSpec> {
  return awaited("Grant", `${serverName(args)}-${user.name}`, args, {
    ...sqlObject(args),
    username: user.name,
    host: "%",
    database: SOPERATOR.database,
    table: "*",
    privileges: user.privileges,
  });
}
