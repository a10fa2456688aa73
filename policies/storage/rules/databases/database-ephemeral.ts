import { DISPOSABLE_DATA } from "../../../../components/catalog/databases";
import type { StackRule } from "../../../engine/rule";
import { dataMounts } from "../../../reading/clickhouse";
import { DATABASE_KINDS, mariaDbSpecs, storageClassFields } from "../../../reading/databases";
import { classNamed } from "../../../reading/storage";

const NODE_LOCAL = /local-path|no-provisioner|hostpath|localdisk/i;

export const databaseEphemeral: StackRule = {
  id: "database-ephemeral",
  level: "mandatory",
  severity: "critical",
  reason: "A database on a pod's or a node's own disk is lost when the pod moves or the node is reimaged.",
  fix: `Give it a volume on a managed disk. If its data may be lost, annotate it with ${DISPOSABLE_DATA}: "true".`,
  kinds: DATABASE_KINDS,
  *checkAmong(database, inventory) {
    if (database.props.at("metadata.annotations").member(DISPOSABLE_DATA).isOn) return;
    for (const ephemeral of mariaDbSpecs(database).map((spec) => spec.at("storage.ephemeral"))) {
      if (ephemeral.isOn) yield ephemeral.violation("The data lasts only as long as the pod.");
    }
    for (const name of storageClassFields(database)) {
      if ((classNamed(name, inventory)?.props.at("provisioner") ?? name).matches(NODE_LOCAL))
        yield name.violation("This class uses the node's own disk.");
    }
    for (const { mount, pod } of dataMounts(database)) {
      const volume = pod
        .at("volumes")
        .items()
        .find((candidate) => candidate.at("name").is(mount.at("name").text() ?? ""));
      if (volume && (volume.at("emptyDir").isSet || volume.at("hostPath").isSet))
        yield volume.violation("The data lies on the node.");
    }
  },
};
