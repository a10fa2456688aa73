import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const dataProtected: ResourceRule = {
  id: "data-protected",
  level: "advisory",
  severity: "high",
  reason: "One renamed resource or changed field can make Pulumi delete what holds data.",
  fix: "Set the resource option protect; in a stack file, set protectData.",
  kinds: [
    Kind.StorageAccount,
    Kind.FileShare,
    Kind.BlobContainer,
    Kind.NetAppVolume,
    Kind.Lustre,
    Kind.Vault,
    Kind.ManagedCluster,
    Kind.SlurmCluster,
    Kind.MariaDb,
    Kind.Database,
    Kind.ClickHouse,
  ],
  *check({ props, options }) {
    if (options?.protect === false) yield props.violation("Pulumi may delete or replace this.");
  },
};
