import { FLUID } from "../../../../components/catalog/fluid";
import { Kind } from "../../../engine/kinds";
import { objectName } from "../../../engine/resource";
import type { ResourceRule } from "../../../engine/rule";

export const datasetMounts: ResourceRule = {
  id: "dataset-mounts",
  level: "mandatory",
  severity: "high",
  reason:
    "Fluid passes a mount's mountPoint, path and options to Alluxio through a shell, creates a " +
    "PersistentVolumeClaim with the Dataset's name, and derives volume names from the mount's Secrets.",
  fix:
    "Remove whitespace and shell metacharacters, give the source PersistentVolumeClaim a different name from the " +
    "Dataset, and keep Secret names to 42 characters without dots.",
  kinds: [Kind.Dataset],
  *check(dataset) {
    for (const mount of dataset.props.at("spec.mounts").items()) {
      const mountPoint = mount.at("mountPoint");
      for (const field of [mountPoint, mount.at("path"), ...mount.at("options").members()])
        if (field.matches(FLUID.shellSyntax))
          yield field.violation("This value contains whitespace or a shell metacharacter.");
      if (`${mountPoint.text() ?? ""}/`.startsWith(`pvc://${objectName(dataset) ?? ""}/`))
        yield mountPoint.violation("The source claim has the Dataset's name, which Fluid uses for its own claim.");
      for (const option of mount.at("encryptOptions").items()) {
        const name = option.at("valueFrom.secretKeyRef.name");
        if (name.matches(FLUID.unsupportedSecretName))
          yield name.violation("Fluid cannot derive a valid volume name from this Secret name.");
      }
    }
  },
};
