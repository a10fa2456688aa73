import { GIB } from "../../../../components/util/quantities";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const nodeSetSharedMemory: ResourceRule = {
  id: "node-set-shared-memory",
  level: "advisory",
  severity: "medium",
  reason:
    "/dev/shm counts against the worker's memory limit, so with its default size of 64Gi one job can get the whole " +
    "worker pod OOM-killed.",
  fix: "Set slurmd.volumes.sharedMemorySize to less than slurmd.resources.memory.",
  kinds: [Kind.NodeSet],
  *check({ props }) {
    const size = props.at("spec.slurmd.volumes.sharedMemorySize");
    if (size.quantity(64 * GIB) >= props.at("spec.slurmd.resources.memory").quantity())
      yield size.violation("/dev/shm can use all of the worker's memory.");
  },
};
