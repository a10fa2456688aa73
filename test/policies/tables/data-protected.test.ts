import assert from "node:assert/strict";
import { RESOURCE_TYPES } from "../../../components/catalog/resource-types";
import { findings, kubernetes, manifestFindings, resource } from "./support";

const HOLD_DATA = [
  "azure-native:containerservice:ManagedCluster",
  "azure-native:keyvault:Vault",
  "azure-native:netapp:CapacityPoolVolume",
  "azure-native:storage:BlobContainer",
  "azure-native:storage:FileShare",
  "azure-native:storage:StorageAccount",
  "azure-native:storagecache:AmlFilesystem",
  "kubernetes:clickhouse.altinity.com/v1:ClickHouseInstallation",
  "kubernetes:k8s.mariadb.com/v1alpha1:Database",
  "kubernetes:k8s.mariadb.com/v1alpha1:MariaDB",
  "kubernetes:slurm.nebius.ai/v1:SlurmCluster",
];

const isReported = (type, protect = false) => findings("data-protected", resource(type, {}, { protect })).length > 0;

describe("data-protected", () => {
  for (const type of HOLD_DATA) {
    it(`reports ${type} unless it is protected`, () => {
      assert.deepEqual([isReported(type), isReported(type, true)], [true, false]);
    });
  }

  it("reports no other type", () => {
    const known = Object.values(RESOURCE_TYPES).map(({ token }) => token);
    const others = [...known, "kubernetes:postgresql.cnpg.io/v1:Database"].filter((type) => !HOLD_DATA.includes(type));
    assert.deepEqual(
      others.filter((type) => isReported(type)),
      [],
    );
  });

  it("passes a manifest, which has no resource options", () => {
    assert.deepEqual(manifestFindings("data-protected", kubernetes("k8s.mariadb.com/v1alpha1", "MariaDB")), []);
  });
});
