import assert from "node:assert/strict";
import { SOPERATOR } from "../../../components/catalog/soperator";
import { startPodCluster } from "../rig/pods/cluster";
import { standInImages } from "../rig/pods/soperator/images";
import { SERVICES_NODE, WORKERS_NODE } from "../rig/pods/soperator/pods";
import { openLab } from "./lab";

/** After each change of users, the people Job waits for NFS's cache of the jail. The rig's shares have no cache. */
function withShortCacheWait(job) {
  if (job.metadata.name !== "people") return job;
  const edited = structuredClone(job);
  const { command } = edited.spec.template.spec.containers[0];
  assert.deepEqual(command.splice(-1, 1, "2"), [`${SOPERATOR.maxJailCacheSeconds}`]);
  return edited;
}

/** One cluster serves all the suites, because it takes minutes to start. Each suite can also run alone, with --grep. */
export function describeWithLab(title, suites) {
  describe(title, () => {
    const lab = {};
    let cluster;

    before(async () => {
      cluster = await startPodCluster([SERVICES_NODE, WORKERS_NODE], [await standInImages()]);
      Object.assign(lab, await openLab(cluster, withShortCacheWait));
      await lab.passJob(lab.stack, "await-controller");
      await Promise.all(["keep-nodes", "people"].map((job) => lab.passJob(lab.stack, job)));
      for (const node of ["fixed-0", "gpu-0"]) await lab.untilNode(node, /^IDLE\+CLOUD$/);
    });
    after(async () => {
      await lab.operator?.stop();
      await cluster?.stop();
    });

    for (const describeSuite of suites) describeSuite(lab);
  });
}
