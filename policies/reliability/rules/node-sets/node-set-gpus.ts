import { GPU_RESOURCE } from "../../../../components/catalog/soperator";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

export const nodeSetGpus: ResourceRule = {
  id: "node-set-gpus",
  level: "mandatory",
  severity: "high",
  reason: "A GPU set needs its switch, its resource and its GRES to agree. Soperator derives none from another.",
  fix: 'Set gpu.enabled, slurmd.resources["nvidia.com/gpu"], and Gres=gpu:N with the same number in nodeConfig.static.',
  kinds: [Kind.NodeSet],
  *check({ props }) {
    const [enabled, line] = [props.at("spec.gpu.enabled"), props.at("spec.nodeConfig.static")];
    const count = props.at("spec.slurmd.resources").member(GPU_RESOURCE);
    if (count.number() > 0 && enabled.isNotOn)
      yield enabled.violation("The workers take GPUs, and the set is not a GPU set.");
    if (!enabled.isOn) return;
    if (count.number(0) === 0) yield count.violation("The workers ask for no GPU.");
    const [, gres] = /\bGres=(?:\S{0,200},)?gpu:(?:[\w.-]+:)?(\d+)(?![\w.:-])/i.exec(line.text() ?? "") ?? [];
    if (!line.isUnknown && gres === undefined) yield line.violation("Slurm is told of no GPU.");
    else if (Math.abs(Number(gres) - count.number()) > 0) yield line.violation("Slurm is told another number of GPUs.");
  },
};
