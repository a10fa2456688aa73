import type { ResourceRule } from "../../../engine/rule";
import { MARIADB_KINDS, mariaDbSpecs } from "../../../reading/databases";

export const databaseStorageSize: ResourceRule = {
  id: "database-storage-size",
  level: "mandatory",
  severity: "high",
  reason:
    "mariadb-operator rejects a MariaDB without a storage size. When Soperator creates the MariaDB, that error " +
    "appears only in Soperator's log.",
  fix: "Set storage.size, for example to 32Gi.",
  kinds: MARIADB_KINDS,
  *check(resource) {
    for (const storage of mariaDbSpecs(resource).map((spec) => spec.at("storage"))) {
      const sizes = [storage.at("size"), storage.at("volumeClaimTemplate.resources.requests.storage")];
      if (storage.at("ephemeral").isNotOn && sizes.every((size) => size.quantity(0) === 0)) {
        yield storage.at("size").violation("The database has no storage size.");
      }
    }
  },
};
