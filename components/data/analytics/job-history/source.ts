import { SOPERATOR } from "../../../catalog/soperator";
import type { DatabaseConnection } from "../../../common/database-connection";
import { mapKeys } from "../../../util/collections";
import { fromSecret, type Settings } from "../resource-types";

/** The named collection through which the SQL files read the accounting database, so that they contain no password. */
export const ACCOUNTING_COLLECTION = "slurm_accounting";

export const ACCOUNTING_CA_DIRECTORY = "/etc/accounting-ca";

/** The server settings that define the named collection for the accounting database. */
export function accountingSettings({ host, port, user, password, caSecretName }: DatabaseConnection): Settings {
  const collection = {
    host,
    port: String(port),
    user,
    password: fromSecret(password),
    database: SOPERATOR.database,
    ...(caSecretName !== undefined && { ssl_ca: `${ACCOUNTING_CA_DIRECTORY}/ca.crt` }),
  };
  return mapKeys(collection, (key) => `named_collections/${ACCOUNTING_COLLECTION}/${key}`);
}
