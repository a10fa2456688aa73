import assert from "node:assert/strict";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { IMAGES } from "../../../components/catalog/versions";
import { recordPlatform } from "../../support/record";
import { SMALL } from "../../support/stacks";
import { tool } from "../rig/environment";
import { DOUBLE_MOUNT, startJobPods } from "../rig/job-pods";
import { succeed } from "../rig/processes";

const NOW = "2026-03-10 12:00:00";
const OURS = { scheduled_by: "azure-slurm" };
const ARGS = {
  ...SMALL,
  storage: { snapshots: { keepHours: 3, keepDays: 2 } },
  shares: { jail: { snapshots: false }, sched: { snapshots: false } },
};

const at = (times, metadata = OURS) => Object.fromEntries(times.map((time) => [`2026-03-${time}:00+00:00`, metadata]));
const timesOf = (snapshots) =>
  Object.keys(snapshots)
    .map((time) => time.slice(8, 16))
    .sort();

async function startAzureCliPods() {
  const { stdout } = await succeed(
    tool("faketime"),
    ["now", "sh", "-c", 'grep -om1 "/.*libfaketime.*" /proc/$$/maps'],
    "/",
  );
  const faketime = stdout.trim();
  return startJobPods({
    image: IMAGES.azureCli,
    programs: ["date", "sort"],
    libraries: [faketime],
    files: { "usr/bin/az": readFileSync(join(__dirname, "../doubles/az-shares.cjs")) },
    env: { AZ_STATE: `${DOUBLE_MOUNT}/state`, LD_PRELOAD: faketime, FAKETIME: `@${NOW}` },
  });
}

describe("the snapshot job, as a pod with a double of az", () => {
  let pods, stack;

  async function runJob(shares, failing = undefined, kind = "CronJob") {
    const state = join(pods.folder, "state");
    writeFileSync(state, JSON.stringify({ shares: { home: {}, shared: {}, ...shares }, failing }));
    chmodSync(state, 0o666);
    const result = await pods.run(stack, kind, "snapshots");
    return { ...result, shares: JSON.parse(readFileSync(state, "utf8")).shares };
  }

  before(async () => {
    stack = await recordPlatform(ARGS);
    pods = await startAzureCliPods();
  });
  after(() => pods?.stop());

  it("takes the first of each share during the deployment", async () => {
    const { status, output, shares } = await runJob({}, undefined, "Job");
    assert.equal(status, 0, output);
    assert.deepEqual([timesOf(shares.home), timesOf(shares.shared)], [["10T12:00"], ["10T12:00"]]);
  });

  it("takes one of each share, and keeps the last hours' and the first of the last days'", async () => {
    const home = at([
      "07T00:00",
      "08T11:00",
      "08T13:00",
      "08T14:00",
      "09T00:00",
      "09T23:00",
      "10T01:00",
      "10T08:59",
      "10T09:30",
      "10T11:00",
    ]);
    const { status, output, shares } = await runJob({ home });
    assert.equal(status, 0, output);
    assert.deepEqual(timesOf(shares.home), ["08T13:00", "09T00:00", "10T01:00", "10T09:30", "10T11:00", "10T12:00"]);
    assert.deepEqual(timesOf(shares.shared), ["10T12:00"]);
  });

  it("never deletes one that somebody else took", async () => {
    const { shares } = await runJob({ home: { ...at(["01T00:00"], {}), ...at(["01T01:00"]) } });
    assert.deepEqual(timesOf(shares.home), ["01T00:00", "10T12:00"]);
  });

  it("makes room at Azure's limit with the oldest of its own", async () => {
    const minutes = (hour) => Array.from({ length: 50 }, (_, minute) => `10T${hour}:${String(minute + 10)}`);
    const home = {
      ...at(["01T00:00"], {}),
      ...at([...minutes("09"), ...minutes("10"), ...minutes("11"), ...minutes("12").slice(1)]),
    };
    const { status, output, shares } = await runJob({ home });
    assert.equal(status, 0, output);
    assert.deepEqual([timesOf(shares.home).length, ...timesOf(shares.home).slice(0, 2)], [200, "01T00:00", "10T09:11"]);
    assert.ok(timesOf(shares.home).includes("10T12:00"));
  });

  for (const step of ["list", "snapshot", "show", "delete"]) {
    it(`fails if ${step} does, deletes nothing of that share, and goes on to the next`, async () => {
      const { status, output, shares } = await runJob({ home: at(["01T00:00", "02T00:00"]) }, `${step} home`);
      assert.deepEqual(
        [status, timesOf(shares.home).slice(0, 2), timesOf(shares.shared)],
        [1, ["01T00:00", "02T00:00"], ["10T12:00"]],
      );
      assert.match(output, /^ERROR: InternalError\nhome: failed\.$/m);
    });
  }
});
