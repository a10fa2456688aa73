import assert from "node:assert/strict";
import { LustreDriver } from "../../../components";
import { record, recordPlatform } from "../../support/record";
import { SMALL } from "../../support/stacks";

const podOf = (stack, release) => stack.inputs("DaemonSet", release).spec.template.spec;
const envOf = ({ env }) => Object.fromEntries(env.map(({ name, value }) => [name, value]));
/** For each container that installs a client: its role, its image's tag, and the client's package. */
const installsOf = ({ initContainers = [], containers }) =>
  [...initContainers, containers[0]].map((container) => {
    const env = envOf(container);
    const [, tag] = container.image.split(":");
    return `${env.AZURELUSTRE_CSI_ROLE} ${tag} ${env.LUSTRE_VERSION}-${env.CLIENT_SHA_SUFFIX}`;
  });

describe("LustreDriver", () => {
  let stack;
  before(async () => (stack = await record(() => void new LustreDriver("lustre", {}))));

  it("installs the clients that Microsoft pairs with its version, in the loader and in the driver", () => {
    assert.deepEqual(
      ["jammy", "noble"].flatMap((release) => installsOf(podOf(stack, release))),
      [
        "loader v0.7.0-jammy 2.15.8-39-g2d32b59",
        "driver v0.7.0-jammy 2.15.8-39-g2d32b59",
        "loader v0.7.0-noble 2.17.0-24-gf517bc4",
        "driver v0.7.0-noble 2.17.0-24-gf517bc4",
      ],
    );
  });

  it("starts the driver only once the loader, which never exits, has LNet up", () => {
    const [loader] = podOf(stack, "noble").initContainers;
    const { exec, periodSeconds, failureThreshold } = loader.startupProbe;
    assert.deepEqual([loader.restartPolicy, exec.command], ["Always", ["/app/readinessProbe.sh"]]);
    assert.ok(periodSeconds * failureThreshold >= 600);
  });

  it("gives the driver the node's cloud config, without which it exits", () => {
    const { containers, volumes } = podOf(stack, "noble");
    const mount = containers[0].volumeMounts.find(({ mountPath }) => mountPath === "/etc/kubernetes");
    assert.equal(mount?.readOnly, true);
    assert.equal(volumes.find(({ name }) => name === mount.name).hostPath.path, "/etc/kubernetes");
  });

  it("takes another version from a stack file, and another client for one Ubuntu release", async () => {
    const platform = await recordPlatform({
      ...SMALL,
      shares: { scratch: { kind: "Lustre" } },
      lustreDriver: { version: "v0.6.0", ubuntu2404Client: "2.17.1-3-g0123abc" },
    });
    assert.deepEqual(installsOf(podOf(platform, "noble")), [
      "loader v0.6.0-noble 2.17.1-3-g0123abc",
      "driver v0.6.0-noble 2.17.1-3-g0123abc",
    ]);
    assert.equal(installsOf(podOf(platform, "jammy"))[0], "loader v0.6.0-jammy 2.15.8-39-g2d32b59");
  });
});
