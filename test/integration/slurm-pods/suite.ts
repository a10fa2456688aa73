import { startPodCluster } from "../rig/pods/cluster";
import { standInImages } from "../rig/pods/soperator/images";
import { SERVICES_NODE, WORKERS_NODE } from "../rig/pods/soperator/pods";
import { openLab } from "./lab";

/** One cluster serves all the suites, because it takes minutes to start. Each suite can also run alone, with --grep. */
export function describeWithLab(title, suites) {
  describe(title, () => {
    const lab = {};
    let cluster;

    before(async () => {
      cluster = await startPodCluster([SERVICES_NODE, WORKERS_NODE], [await standInImages()]);
      Object.assign(lab, await openLab(cluster));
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
