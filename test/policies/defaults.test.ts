import assert from "node:assert/strict";
import { SlurmCluster } from "../../components";
import { evaluate } from "../../policies/engine/evaluate";
import { Inventory } from "../../policies/engine/inventory";
import { manifestResource } from "../../policies/engine/resource";
import { allRules } from "../../policies/packs";
import { inventoryOf } from "../../programs/offline/inventory";
import { record, recordPlatform } from "../support/record";
import {
  EVERYTHING,
  LARGE,
  MIRROR,
  OWN,
  OWN_SUBNETS as subnets,
  OWN_ZONES,
  SLURM_ALONE,
  SMALL,
} from "../support/stacks";

/** The rules on what happens inside pods. A policy config can make them mandatory, so no default may violate one. */
const POD_RULE_IDS = [
  "controller-shutdown",
  "gpu-driver-version",
  "gpu-pod-eviction",
  "gpu-sockets",
  "gres-auto-detect",
  "jail-driver-token",
  "jail-file-mounts",
  "jail-pod-token",
  "login-host-names",
  "login-process-limit",
  "node-set-resume-failure",
  "partition-qos",
  "pod-capabilities",
  "pod-seccomp",
  "role-lists-secrets",
  "slurm-acceptance",
  "slurm-egress",
  "slurm-finished-jobs",
  "slurm-rights",
  "worker-ssh",
  "worker-user-namespaces",
];
const POD_RULES = allRules.filter(({ id }) => POD_RULE_IDS.includes(id));

const violatedRules = (inventory) => [...new Set(evaluate(POD_RULES, inventory).map(({ rule }) => rule.id))].sort();
const gpuSet = (vmSize, hardware = undefined) => ({ vmSize, hardware, minNodes: 1, maxNodes: 2, zones: [1] });

const IN_SUBNETS = { ...LARGE, network: { addressSpace: "10.8.0.0/20" }, existing: { subnets } };

const PLATFORMS = {
  "a small stack": SMALL,
  "every optional part": EVERYTHING,
  "a mirror": { ...SMALL, mirror: MIRROR },
  "existing subnets": IN_SUBNETS,
  "an existing cluster": {
    ...IN_SUBNETS,
    kubernetes: { version: "1.35", podCidr: "192.168.0.0/16" },
    existing: { resourceGroup: true, subnets, dnsZones: OWN_ZONES, vaultId: OWN.vault, cluster: { id: OWN.cluster } },
  },
  "replicated databases": { ...LARGE, accounting: { replicas: 3 }, analytics: { enabled: true, replicas: 2 } },
  "databases on node-local storage": {
    ...SMALL,
    accounting: { storage: { kind: "NodeLocal" } },
    analytics: { enabled: true, storage: { kind: "NodeLocal" } },
  },
  "InfiniBand GPUs that scale": { ...SMALL, nodeSets: { nd: gpuSet("Standard_ND96asr_v4") } },
  "GPU sizes with other layouts": {
    ...SMALL,
    nodeSets: {
      two: gpuSet("Standard_NC48ads_A100_v4"),
      unknown: gpuSet("Standard_NC80adis_H100_v5"),
      corrected: gpuSet("Standard_NC96ads_A100_v4", { sockets: 4 }),
    },
  },
  "an existing QOS": {
    ...SMALL,
    slurm: { existingQos: ["short"] },
    partitions: { batch: { nodeSets: ["cpu"], settings: { QOS: "short" } } },
  },
};

describe("the rules on what happens inside pods", () => {
  for (const [subject, args] of Object.entries(PLATFORMS)) {
    it(`pass a platform with ${subject}`, async () => {
      assert.deepEqual(violatedRules(inventoryOf(await recordPlatform(args))), []);
    });
  }

  it("pass a SlurmCluster in another team's program", async () => {
    const stack = await record(() => void new SlurmCluster("slurm", SLURM_ALONE));
    assert.deepEqual(violatedRules(inventoryOf(stack)), []);
  });

  it("pass each manifest alone, whose related objects may be outside the input", async () => {
    const manifests = inventoryOf(await recordPlatform(EVERYTHING)).resources.flatMap(
      ({ props }) => manifestResource(props.raw) ?? [],
    );
    assert.deepEqual(
      manifests.flatMap((manifest) => violatedRules(new Inventory([manifest]))),
      [],
    );
  });

  it("report the isolation that a stack turns off", async () => {
    const stack = await recordPlatform({ ...SMALL, isolation: { blockSshToWorkers: false, restrictEgress: false } });
    assert.deepEqual(violatedRules(inventoryOf(stack)), ["slurm-egress", "worker-ssh"]);
  });
});
