import * as core from "@pulumi/kubernetes/core/v1";
import * as pulumi from "@pulumi/pulumi";
import { RandomString } from "@pulumi/random/randomString";
import { MARIADB } from "../../catalog/databases";
import type { DatabaseConnection } from "../../common/database-connection";
import type { Options } from "../../common/options";
import { after } from "../../common/ordering";
import { throwIfInvalid } from "../../validation/errors";
import { storePassword } from "../passwords";
import type { DatabaseLogin, ExternalDatabaseArgs } from "./args";
import { credentialErrors } from "./external-checks";

export interface Connections {
  readonly connection: pulumi.Output<DatabaseConnection>;
  readonly readerConnection?: pulumi.Output<DatabaseConnection>;
}

/** Stores an external database's passwords and CA bundle in Secrets, and returns the connections that use them. */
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
      // A password that is another resource's output can be checked only once it has resolved.
      throwIfInvalid(`The external database's user "${login.user}"`, credentialErrors({ ...login, password }));
      return password;
    });
    const password = storePassword(`${name}-${role}`, { secretName: `external-db-${role}`, namespace }, value, options);
    // The version is random, because a hash would let a weak password be guessed.
    const version = new RandomString(`${name}-${role}`, { length: 8, special: false, keepers: { value } }, options);
    return pulumi.output({ host, port, user: login.user, password, passwordVersion: version.result, caSecretName });
  };
  return { connection: connect("slurm", database), readerConnection: reader && connect("reader", reader) };
}
