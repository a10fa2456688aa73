import assert from "node:assert/strict";
import { partitionWarnings } from "../../../components/slurm/checks/partitions";
import { partitionSpecs } from "../../../components/slurm/partition-specs";

const nodeSets = { lean: { vmSize: "Standard_F16s_v2", nodes: 1 }, big: { vmSize: "Standard_D16ds_v5", nodes: 1 } };

const defaults = (partitions) =>
  partitionSpecs({ nodeSets, partitions }).flatMap(({ name, config }) => (config.includes("Default=YES") ? name : []));
const warnings = (partitions) =>
  partitionWarnings({ nodeSets, partitions }).map(({ rule, path }) => `${rule} ${path.join(".")}`);

describe("partitions", () => {
  it("default to one per node set and one for all, whose memory per CPU fits its smallest nodes", () => {
    assert.deepEqual(partitionSpecs({ nodeSets }), [
      {
        name: "all",
        nodeSetRefs: ["big", "lean"],
        config: "Default=YES MaxTime=INFINITE PreemptMode=OFF DefMemPerCPU=1791 State=UP",
      },
      {
        name: "big",
        nodeSetRefs: ["big"],
        config: "Default=NO MaxTime=INFINITE PreemptMode=OFF DefMemPerCPU=3757 State=UP",
      },
      {
        name: "lean",
        nodeSetRefs: ["lean"],
        config: "Default=NO MaxTime=INFINITE PreemptMode=OFF DefMemPerCPU=1791 State=UP",
      },
    ]);
    assert.deepEqual(warnings(undefined), []);
  });

  it("take the declared default and time limit", () => {
    const partitions = { a: { nodeSets: ["big"] }, b: { nodeSets: ["lean"], default: true, maxTime: "2-00:00:00" } };
    assert.deepEqual([defaults(partitions), warnings(partitions)], [["b"], []]);
    assert.match(partitionSpecs({ nodeSets, partitions })[1].config, / MaxTime=2-00:00:00 /);
  });

  it("always have a default, with a warning where it was not chosen", () => {
    const partitions = {
      c: { nodeSets: ["big"] },
      b: { nodeSets: ["lean"] },
      a: { nodeSets: ["big"], default: false },
    };
    assert.deepEqual([defaults(partitions), warnings(partitions)], [["b"], ["implied-default-partition partitions.b"]]);
  });

  it("warn of a node set on which no job could run", () => {
    const partitions = { only: { nodeSets: ["big"] } };
    assert.deepEqual(
      [defaults(partitions), warnings(partitions)],
      [["only"], ["node-set-in-no-partition nodeSets.lean"]],
    );
  });
});
