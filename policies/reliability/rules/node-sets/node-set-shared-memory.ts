import { GIB } from "../../../../components/util/quantities";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const nodeSetSharedMemory: ResourceRule = {
  id: "node-set-shared-memory",
  level: "advisory",
  severity: "medium",
  reason:
    "/dev/shm counts against the worker's memory, and its default of 64Gi lets one job get the whole worker killed.",
  fix: "Set slurmd.volumes.sharedMemorySize below the worker's memory.",
  kinds: [Kind.NodeSet],
  *check({ props }) {
    const size = props.at("spec.slurmd.volumes.sharedMemorySize");
    if (size.quantity(64 * GIB) >= props.at("spec.slurmd.resources.memory").quantity())
      yield size.violation("Shared memory can take all the worker has.");
  },
};
