import assert from "node:assert/strict";
import { readSettings } from "../../../components/platform/read-settings";
import { pathsOf } from "../../support/errors";
import { recordPlatform } from "../../support/record";
import { SMALL } from "../../support/stacks";

const inRegion = (location, more = {}) => readSettings({ ...SMALL, profile: "production", location, ...more });
const ZONAL = { storage: { redundancy: "ZRS" }, nodeSets: { cpu: { ...SMALL.nodeSets.cpu, zones: [2] } } };

describe("a region", () => {
  for (const location of ["belgiumcentral", "denmarkeast"]) {
    it(`${location} is known, and production spreads over its zones`, () => {
      const { errors, settings } = inRegion(location);
      assert.deepEqual([errors, settings.zones], [[], [1, 2, 3]]);
      assert.deepEqual(inRegion(location, { zones: [] }).settings.zones, []);
    });
  }

  it("that was listed later leaves a Lustre share without a zone, because adding one would replace it", async () => {
    const shares = { scratch: { kind: "Lustre", sizeGiB: 16_384 } };
    const stack = await recordPlatform({ ...SMALL, location: "belgiumcentral", zones: [1, 2, 3], shares });
    assert.deepEqual(stack.inputs("AmlFilesystem").zones, []);
  });

  it("that has gained zones keeps its defaults, because new ones would replace pools and storage", () => {
    const { zones, storage } = inRegion("japanwest").settings;
    assert.deepEqual([zones, storage.redundancy], [[], "LRS"]);
  });

  it("that has gained zones accepts zonal settings, and one without zones rejects them", () => {
    assert.deepEqual(inRegion("japanwest", ZONAL).errors, []);
    assert.deepEqual(pathsOf(inRegion("ukwest", ZONAL).errors), ["nodeSets.cpu.zones", "storage.redundancy"]);
  });
});
