import { isSupersededClient, LUSTRE_DRIVER } from "../../../../components/catalog/lustre-driver";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { containersOf } from "../../../reading/pods";

const { jammy, noble } = LUSTRE_DRIVER.nodes;

export const lustreClientVersion: ResourceRule = {
  id: "lustre-client-version",
  level: "advisory",
  severity: "high",
  reason:
    "Azure's Lustre CSI driver installs a client that is built for the node's exact kernel, and Microsoft " +
    "stops building superseded clients. After a node image upgrade, no pod that mounts Lustre starts.",
  fix: `Use the client ${noble.client} on Ubuntu 24.04 and ${jammy.client} on 22.04, or newer ones.`,
  kinds: [Kind.DaemonSet],
  *check({ props }) {
    for (const container of containersOf(props.at("spec.template.spec"))) {
      if (!container.at("image").matches(/\/azurelustre-csi[:@]/)) continue;
      for (const variable of container.at("env").items()) {
        const version = variable.at("value");
        if (variable.at("name").is("LUSTRE_VERSION") && isSupersededClient(version.text()))
          yield version.violation("A newer Lustre client has superseded this one.");
      }
    }
  },
};
