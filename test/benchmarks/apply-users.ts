// Times the Job that applies a list of users, as a pod beside a real Slurm and MariaDB. Each size gets a new cluster.
import assert from "node:assert/strict";
import { startPodCluster } from "../integration/rig/pods/cluster";
import { standInImages } from "../integration/rig/pods/soperator/images";
import { SERVICES_NODE, WORKERS_NODE } from "../integration/rig/pods/soperator/pods";
import { openLab, stackWith } from "../integration/slurm-pods/lab";
import { crowdOf } from "../support/many-users";
import { median, ratio, RUNS } from "./measure";

const SIZES = [500, 5000];

async function timesFor(size, lab) {
  const crowd = crowdOf(size);
  const timed = async (people, expected) => {
    const stack = await stackWith(people);
    await lab.applyAll(stack, "ConfigMap");
    const start = performance.now();
    const output = await lab.passJob(stack, "people");
    const seconds = (performance.now() - start) / 1000;
    assert.equal(output.match(/^Setting the keys of /gm)?.length ?? 0, expected);
    return seconds;
  };
  const first = await timed(crowd, size);
  await lab.submitAs(`user${size - 1}`, "--test-only");
  const unchanged = [];
  for (let run = 0; run < RUNS; run++) unchanged.push(await timed(crowd, 0));
  const users = { ...crowd.users, late: { ...crowd.users.user0, uid: 9999 } };
  return {
    "a new list": first,
    "an unchanged list": median(unchanged),
    "one more user": await timed({ ...crowd, users }, 1),
  };
}

export async function benchApplyUsers() {
  const times = [];
  for (const size of SIZES) {
    const cluster = await startPodCluster([SERVICES_NODE, WORKERS_NODE], [await standInImages()]);
    const lab = await openLab(cluster);
    await lab.passJob(lab.stack, "await-controller");
    times.push(await timesFor(size, lab));
    await lab.operator.stop();
    await cluster.stop();
  }
  const [small, large] = times;
  return Object.keys(small).map((work) =>
    ratio(`${work}: ${SIZES[1]} users against ${SIZES[0]} (s)`, large[work], small[work], SIZES[1] / SIZES[0]),
  );
}
