import { DISPOSABLE_DATA } from "../../../../components/catalog/databases";
import type { StackRule } from "../../../engine/rule";
import { dataMounts } from "../../../reading/clickhouse";
import { DATABASE_KINDS, mariaDbSpecs, storageClassFields } from "../../../reading/databases";
import { classNamed } from "../../../reading/storage";

/** Matches a provisioner of node-local volumes, or the name of a StorageClass that is defined elsewhere. */
const NODE_LOCAL = /local-path|no-provisioner|hostpath|localdisk/i;

export const databaseEphemeral: StackRule = {
  id: "database-ephemeral",
  level: "mandatory",
  severity: "critical",
  reason:
    "A database on ephemeral or node-local storage loses its data when the pod is rescheduled or the node is reimaged.",
  fix:
    "Store the data on a PersistentVolumeClaim backed by a managed disk. If losing the data is acceptable, add the " +
    `annotation ${DISPOSABLE_DATA}: "true".`,
  kinds: DATABASE_KINDS,
  *checkAmong(database, inventory) {
    if (database.props.at("metadata.annotations").member(DISPOSABLE_DATA).isOn) return;
    for (const ephemeral of mariaDbSpecs(database).map((spec) => spec.at("storage.ephemeral"))) {
      if (ephemeral.isOn) yield ephemeral.violation("Ephemeral storage is deleted with the pod.");
    }
    for (const name of storageClassFields(database)) {
      if ((classNamed(name, inventory)?.props.at("provisioner") ?? name).matches(NODE_LOCAL))
        yield name.violation("This StorageClass provisions node-local storage.");
    }
    for (const { mount, pod } of dataMounts(database)) {
      const volume = pod
        .at("volumes")
        .items()
        .find((candidate) => candidate.at("name").is(mount.at("name").text() ?? ""));
      if (volume && (volume.at("emptyDir").isSet || volume.at("hostPath").isSet))
        yield volume.violation("The data directory is on an emptyDir or hostPath volume.");
    }
  },
};
