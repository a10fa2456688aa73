import { SOPERATOR } from "../../../../components/catalog/soperator";
import { GIB } from "../../../../components/util/quantities";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { MARIADB_KINDS, mariaDbSpecs, myCnfBytes, myCnfSetting } from "../../../reading/databases";

/** The rest is for connections and the server itself. */
const LARGEST_SHARE = 0.9;

export const mariadbBufferPool: ResourceRule = {
  id: "mariadb-buffer-pool",
  level: "mandatory",
  severity: "high",
  reason: "A server whose buffer pool does not fit its memory limit is killed as the pool fills.",
  fix: "Keep innodb_buffer_pool_size to half the memory. Soperator's own database cannot be tuned, so use externalDB.",
  kinds: MARIADB_KINDS,
  *check(resource) {
    for (const spec of mariaDbSpecs(resource)) {
      if (resource.kind === Kind.SlurmCluster) {
        const [memory, poolGiB] = [spec.at("resources.memory"), SOPERATOR.fixedBufferPoolGiB];
        if (poolGiB * GIB > LARGEST_SHARE * memory.quantity())
          yield memory.violation(`Soperator's fixed ${poolGiB} GiB buffer pool does not fit in this memory.`);
        continue;
      }
      const pool = myCnfBytes(myCnfSetting(spec.at("myCnf"), "innodb_buffer_pool_size") ?? "128M");
      if (pool > LARGEST_SHARE * spec.at("resources.limits.memory").quantity())
        yield spec.at("myCnf").violation("The buffer pool does not fit in the memory limit.");
    }
  },
};
