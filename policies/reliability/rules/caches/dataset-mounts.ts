import { FLUID } from "../../../../components/catalog/fluid";
import { Kind } from "../../../engine/kinds";
import { objectName } from "../../../engine/resource";
import type { ResourceRule } from "../../../engine/rule";

export const datasetMounts: ResourceRule = {
  id: "dataset-mounts",
  level: "mandatory",
  severity: "high",
  reason:
    "Alluxio runs a mount's address and options through a shell, and derives volume names from its claim and its Secrets.",
  fix: "Leave out blanks and shell characters, name the claim differently from the Dataset, and keep a Secret's name to 42 characters without dots.",
  kinds: [Kind.Dataset],
  *check(dataset) {
    for (const mount of dataset.props.at("spec.mounts").items()) {
      const address = mount.at("mountPoint");
      for (const field of [address, mount.at("path"), ...mount.at("options").members()])
        if (field.matches(FLUID.shellSyntax)) yield field.violation("A shell would read this as syntax.");
      if (`${address.text() ?? ""}/`.startsWith(`pvc://${objectName(dataset) ?? ""}/`))
        yield address.violation("Fluid makes a claim of this name itself.");
      for (const name of mount
        .at("encryptOptions")
        .items()
        .map((option) => option.at("valueFrom.secretKeyRef.name"))) {
        if (name.matches(FLUID.unfitSecretName)) yield name.violation("This cannot be part of a volume's name.");
      }
    }
  },
};
