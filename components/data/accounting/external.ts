import * as core from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { RandomString } from "@pulumi/random/randomString";
import { MARIADB } from "../../catalog/databases";
import { isHostName } from "../../catalog/names";
import type { DatabaseConnection } from "../../common/database-connection";
import type { Options } from "../../common/options";
import { after } from "../../common/ordering";
import { prefixPaths } from "../../util/paths";
import { SECRET_MASK } from "../../util/text";
import { certificateErrors } from "../../validation/certificates";
import { errorIf, rangeErrors, throwIfInvalid, type ValidationError } from "../../validation/errors";
import { validation, type Validation } from "../../validation/validation";
import type { Warning } from "../../validation/warnings";
import { storePassword } from "../passwords";
import type { DatabaseLogin, ExternalDatabaseArgs } from "./args";

export interface Connections {
  readonly connection: pulumi.Output<DatabaseConnection>;
  readonly readerConnection?: pulumi.Output<DatabaseConnection>;
}

export function validateExternalDatabase(database: ExternalDatabaseArgs): Validation {
  return validation(externalErrors(database), () => externalWarnings(database));
}

export function externalErrors(database: ExternalDatabaseArgs): ValidationError[] {
  const { host, port, caCertificate, reader } = database;
  return [
    ...errorIf(!isHostName(host), ["host"], host, "Give a host name or an IPv4 address, without a port."),
    ...rangeErrors(["port"], port, { min: 1, max: 65_535 }, "as the port"),
    ...loginErrors(database),
    ...(reader ? prefixPaths(["reader"], loginErrors(reader)) : []),
    ...errorIf(
      reader?.user === database.user,
      ["reader", "user"],
      reader?.user,
      "This is slurmdbd's user, who can change the records. Give one with SELECT alone.",
    ),
    ...(caCertificate === undefined ? [] : certificateErrors(caCertificate)),
  ];
}

/** Both are written, unquoted, into slurmdbd.conf and into ClickHouse's XML. */
function loginErrors({ user, password }: DatabaseLogin): ValidationError[] {
  const isBadPassword = typeof password === "string" && (!/^[!-~]+$/.test(password) || /["'#&<\\]/.test(password));
  const passwordRule = "Use printable ASCII, without blanks, quotes or any of # & < \\.";
  return [
    ...errorIf(!/^[\w.@-]{1,80}$/.test(user), ["user"], user, "Use letters, digits and any of _ . @ -."),
    ...errorIf(isBadPassword, ["password"], SECRET_MASK, `slurmdbd or ClickHouse would misread this. ${passwordRule}`),
  ];
}

export function externalWarnings({ caCertificate }: ExternalDatabaseArgs): Warning[] {
  if (caCertificate !== undefined) return [];
  const message = "Without this, job records travel as plain text, and a server that demands TLS refuses them.";
  return [{ rule: "external-database-without-tls", path: ["caCertificate"], message }];
}

/** Puts an external database's passwords and certificates where the pods can read them. */
export function connectExternal(
  name: string,
  database: ExternalDatabaseArgs,
  namespace: pulumi.Input<string>,
  options: Options,
): Connections {
  const { host, port = MARIADB.port, caCertificate, reader } = database;
  const metadata = { name: "external-db-ca", namespace };
  const caSecretName =
    caCertificate &&
    after(metadata.name, new core.Secret(`${name}-ca`, { metadata, stringData: { "ca.crt": caCertificate } }, options));

  const connect = (role: string, login: DatabaseLogin): pulumi.Output<DatabaseConnection> => {
    const value = pulumi.secret(login.password).apply((password) => {
      // Only now is a password known that another resource puts out.
      throwIfInvalid(`The external database's user "${login.user}"`, loginErrors({ ...login, password }));
      return password;
    });
    const password = storePassword(`${name}-${role}`, { secretName: `external-db-${role}`, namespace }, value, options);
    // A hash would give a weak password away.
    const version = new RandomString(`${name}-${role}`, { length: 8, special: false, keepers: { value } }, options);
    return pulumi.output({ host, port, user: login.user, password, passwordVersion: version.result, caSecretName });
  };
  return { connection: connect("slurm", database), readerConnection: reader && connect("reader", reader) };
}
