import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { isRecord, mergeDeep } from "../../../components/util/collections";
import { mirrorList } from "../../../programs/cli/lists/mirror";
import { revealSecrets } from "../../../programs/offline/values";
import { recordPlatform } from "../../support/record";
import { EVERYTHING } from "../../support/stacks";
import { upstream } from "../rig/environment";

/** The parts of each chart that its values leave on, and that never run. */
const NEVER_RUN = {
  // The operator starts these only with sandboxWorkloads, which is off.
  "gpu-operator": ["vgpuDeviceManager", "vfioManager", "sandboxDevicePlugin", "kataSandboxDevicePlugin", "ccManager"],
  // These are subcharts that are off.
  "network-operator": ["node-feature-discovery", "maintenance-operator-chart"],
  // These are defaults for a MariaDB that names no image, for MaxScale, and for metrics.
  "mariadb-operator": ["config"],
};

/** A pattern for each image in the parts of a chart's values that are on. Any tag matches one that has none. */
function imagePatterns(values) {
  if (!isRecord(values) || values.enabled === false) return [];
  const { repository, image, imagePrefix, imageName, tag, version, imageTag } = values;
  const path = (imageName ? [imagePrefix, imageName] : repository ? [repository, image] : []).filter(Boolean).join("/");
  const pattern = new RegExp(`(^|/)${path}:${tag || version || imageTag || "[^:]+"}(-ubuntu[\\d.]+)?$`);
  return [...(path ? [pattern] : []), ...Object.values(values).flatMap(imagePatterns)];
}

describe("the list of images", () => {
  it("has each image that is on in a pinned chart's own values", async () => {
    const stack = await recordPlatform(EVERYTHING);
    const sources = mirrorList({ ...stack, config: {} }).images.map(({ source }) => source);
    const patterns = stack.all("Release").flatMap(({ inputs: { chart, version, values } }) => {
      const name = chart.split("/").pop();
      const file = upstream(`values/${name}-${version}.yaml`);
      if (!existsSync(file)) return [];
      const merged = mergeDeep(parse(readFileSync(file, "utf8")), revealSecrets(values));
      return Object.entries(merged).flatMap(([key, part]) =>
        NEVER_RUN[name]?.includes(key) ? [] : imagePatterns(part),
      );
    });
    assert.ok(patterns.length > 25);
    assert.deepEqual(
      patterns.filter((pattern) => !sources.some((source) => pattern.test(source))),
      [],
    );
  });
});
