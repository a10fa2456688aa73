import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import { ALL_CHARTS } from "../../../components/catalog/operators";
import { isRecord, mergeDeep } from "../../../components/util/collections";
import { recordPlatform } from "../../support/record";
import { EVERYTHING, MIRROR } from "../../support/stacks";
import { upstream } from "../rig/environment";

/** The charts' templates read these, which their default values have only as comments. */
const COMMENTED_OUT = { "gpu-operator": { dcgmExporter: { config: { name: "", create: false, data: "" } } } };

/** The paths among our values that the chart's defaults lack, or have with another type. Helm would ignore them. */
function unknownPaths(ours, defaults, path = "") {
  // An empty map or a null is the chart's way of saying "anything".
  if (defaults === null || (isRecord(defaults) && Object.keys(defaults).length === 0)) return [];
  if (path.endsWith("Annotations")) return [];
  if (typeof ours !== typeof defaults || Array.isArray(ours) !== Array.isArray(defaults)) return [path];
  if (!isRecord(ours)) return [];
  return Object.entries(ours).flatMap(([key, value]) => unknownPaths(value, defaults[key], `${path}/${key}`));
}

describe("our Helm values", () => {
  it("all exist in the pinned charts' default values", async () => {
    const files = readdirSync(upstream("values"));
    const releases = (await recordPlatform({ ...EVERYTHING, mirror: MIRROR }))
      .all("Release")
      .map(({ inputs }) => inputs);
    const fileOf = ({ chart, version }) => `${chart.split("/").pop()}-${version}.yaml`;

    for (const release of releases.filter((candidate) => files.includes(fileOf(candidate)))) {
      const defaults = parse(readFileSync(upstream(`values/${fileOf(release)}`), "utf8"));
      const known = mergeDeep(defaults, COMMENTED_OUT[release.name] ?? {});
      assert.deepEqual(unknownPaths(release.values, known), [], release.name);
    }
    const unchecked = releases.filter((release) => !files.includes(fileOf(release))).map(({ name }) => name);
    assert.deepEqual(unchecked.sort(), [
      "cert-manager",
      "mariadb-operator-crds",
      "node-feature-discovery",
      "prometheus-operator-crds",
    ]);
  });

  it("mirror each image from the repository that the chart has as its default", () => {
    const files = readdirSync(upstream("values"));
    const charts = ALL_CHARTS.filter(({ name, version }) => files.includes(`${name}-${version}.yaml`));
    assert.equal(charts.length, files.length);
    for (const { name, version, images } of charts) {
      const defaults = parse(readFileSync(upstream(`values/${name}-${version}.yaml`), "utf8"));
      assert.deepEqual(mergeDeep(defaults, images), defaults, name);
    }
  });

  it("would fail these checks with a mistyped key or a wrong type", () => {
    const defaults = { serviceMonitor: { enabled: true } };
    assert.deepEqual(unknownPaths({ serviceMonitors: { enabled: false } }, defaults), ["/serviceMonitors"]);
    assert.deepEqual(unknownPaths({ serviceMonitor: { enabled: "false" } }, defaults), ["/serviceMonitor/enabled"]);
  });
});
