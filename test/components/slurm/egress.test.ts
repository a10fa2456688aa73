// Every address here is only an input to a model of NetworkPolicies. Nothing connects to it.
import assert from "node:assert/strict";
import { SlurmCluster } from "../../../components";
import { addressAt, cidr } from "../../../components/util/cidr";
import { errorsOf, pathsOf } from "../../support/errors";
import { closedPorts, maySend, slurmPod } from "../../support/network-policy";
import { recordPlatform, recordSlurm } from "../../support/record";
import { EVERYTHING, SLURM_ALONE } from "../../support/stacks";

/** The port mapper, NetApp's mount daemon, Lustre, Blob storage's NFS, and NFS. */
const FILE_PORTS = [111, 635, 988, 2048, 2049];
const ALL_PORTS = Array.from({ length: 65_535 }, (_, index) => index + 1);
const METADATA = { address: "169.254.169.254" };
const HOST_AGENT = { address: "168.63.129.16" };
const OUTSIDE = { address: "198.18.9.9" };

const policiesOf = (stack) => stack.all("NetworkPolicy").map(({ inputs }) => inputs);

/** Of the ports that users are likely to try, those on which a pod may reach a peer. */
function openPorts(stack, pod, peer) {
  const policies = policiesOf(stack);
  const ports = [22, 53, 80, 443, 445, ...FILE_PORTS, 10_250, 32_526];
  return ports.filter((port) => ["TCP", "UDP"].some((protocol) => maySend(policies, pod, peer, port, protocol)));
}

describe("the egress of users' pods", () => {
  let stack;
  const users = ["login", "nodeset"].map((component) => slurmPod(EVERYTHING.name, component));
  const subnetOf = (name) => cidr(stack.inputs("Subnet", name).addressPrefix);
  before(async () => (stack = await recordPlatform(EVERYTHING)));

  it("reaches the storage subnets only by HTTPS and DNS, from their first address to their last", () => {
    for (const range of ["endpoints", "netapp", "lustre"].map(subnetOf))
      for (const address of [addressAt(range, 0), addressAt(range, range.size - 1)])
        for (const pod of users) assert.deepEqual(openPorts(stack, pod, { address }), [53, 443], address);
  });

  it("reaches the instance metadata, the host agent and the nodes only by DNS", () => {
    const node = { isNode: true, address: addressAt(subnetOf("nodes"), 4) };
    for (const peer of [METADATA, HOST_AGENT, node])
      for (const pod of users) assert.deepEqual(openPorts(stack, pod, peer), [53], peer.address);
  });

  it("reaches every port elsewhere but those of file servers, which also blocks an existing NFS server", () => {
    const closed = (protocol) => closedPorts(policiesOf(stack), users[1], OUTSIDE, ALL_PORTS, protocol);
    assert.deepEqual([closed("TCP"), closed("UDP")], [FILE_PORTS, FILE_PORTS]);
    const existing = { address: EVERYTHING.shares.legacy.server };
    for (const pod of users) assert.deepEqual(openPorts(stack, pod, existing), [22, 53, 80, 443, 445, 10_250, 32_526]);
  });

  it("reaches other pods on any port, although no address range includes them", () => {
    const peers = [...users, slurmPod(EVERYTHING.name, "controller"), { namespace: "kube-system", labels: {} }];
    for (const peer of peers)
      for (const pod of users)
        for (const port of [22, 53, 988, 2049, 6817, 60_001]) assert.ok(maySend(policiesOf(stack), pod, peer, port));
  });

  it("is the only egress that is restricted, so that the daemons and backups reach what they need", () => {
    const others = [
      ...["controller", "accounting", "sconfigcontroller"].map((component) => slurmPod(EVERYTHING.name, component)),
      { namespace: EVERYTHING.name, labels: stack.inputs("PhysicalBackup").spec.podMetadata.labels },
    ];
    for (const pod of others) assert.ok(maySend(policiesOf(stack), pod, { isNode: true }, 443));
  });

  describe("in a cluster that is used alone", () => {
    const worker = slurmPod(SLURM_ALONE.name, "nodeset");

    it("reaches neither file servers nor the metadata when no storage range is known", async () => {
      const alone = await recordSlurm();
      assert.deepEqual(openPorts(alone, worker, METADATA), [53]);
      assert.deepEqual(openPorts(alone, worker, OUTSIDE), [22, 53, 80, 443, 445, 10_250, 32_526]);
    });

    it("reaches the storageRanges only by HTTPS and DNS", async () => {
      const alone = await recordSlurm({ storageRanges: [OUTSIDE.address] });
      assert.deepEqual(openPorts(alone, worker, OUTSIDE), [53, 443]);
    });

    it("refuses a storage range that is not an address range", () => {
      const errors = errorsOf(() => new SlurmCluster("bad", { ...SLURM_ALONE, storageRanges: ["nas"] }));
      assert.deepEqual(pathsOf(errors), ["storageRanges.0"]);
    });
  });
});
