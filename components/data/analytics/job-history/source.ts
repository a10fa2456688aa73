import { SOPERATOR } from "../../../catalog/soperator";
import type { DatabaseConnection } from "../../../common/database-connection";
import { mapKeys } from "../../../util/collections";
import { fromSecret, type Settings } from "../resource-types";

/** The name by which the SQL beside this file reads the accounting database, and so holds no password. */
export const ACCOUNTING_COLLECTION = "slurm_accounting";

export const ACCOUNTING_CA_FOLDER = "/etc/accounting-ca";

/** The server settings that declare that collection. */
export function accountingSettings({ host, port, user, password, caSecretName }: DatabaseConnection): Settings {
  const collection = {
    host,
    port: String(port),
    user,
    password: fromSecret(password),
    database: SOPERATOR.database,
    ...(caSecretName !== undefined && { ssl_ca: `${ACCOUNTING_CA_FOLDER}/ca.crt` }),
  };
  return mapKeys(collection, (key) => `named_collections/${ACCOUNTING_COLLECTION}/${key}`);
}
