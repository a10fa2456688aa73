// Stands in for Soperator, which CI cannot install: it writes Slurm's configuration into the jail, and keeps the pods.
import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { SOPERATOR } from "../../../../../components/catalog/soperator";
import { nodeSetsOf, nodesOf, slurmFiles } from "./config";
import { databaseObjects, secret } from "./database";
import { loginDomain, preferringItsNode, rolePods, service, workerPod } from "./pods";

/** `folders` has the jail and the controller's state, as the tests see them. The stack's nodes never change. */
export async function startOperator(client, stack, folders) {
  const cluster = stack.inputs("SlurmCluster");
  const { name, namespace } = cluster.metadata;
  const apply = (object) => client.apply({ ...object, metadata: { ...object.metadata, namespace } });
  /** As a StatefulSet's controller does. Server-side apply would refuse a variable that overrides an earlier one. */
  const create = async (pod) => {
    const { status, body } = await client.send(
      "POST",
      `/api/v1/namespaces/${namespace}/pods?fieldValidation=Strict`,
      pod,
    );
    if (status !== 201 && body.reason !== "AlreadyExists") throw new Error(body.message);
  };
  const powered = join(folders.state, "powered");
  const workersOf = (from) => nodeSetsOf(from).flatMap((set) => nodesOf(set).map((node) => ({ node, set })));
  let roles = rolePods(cluster, nodeSetsOf(stack));
  let workers = workersOf(stack);
  /** The workers whose VM never comes. */
  const withheld = new Set();
  /** The workers that the scheduler places. */
  const scheduled = new Set();
  const place = (pod) => (scheduled.has(pod.metadata.name) ? preferringItsNode(pod) : pod);

  /** Writes the files, each at one stroke. The controller loads them only when it is told to. */
  function configure(next, edit = (text) => text) {
    for (const [file, text] of Object.entries(slurmFiles(next))) {
      const path = join(folders.jail, "etc/slurm", file);
      writeFileSync(`${path}.new`, edit(text));
      renameSync(`${path}.new`, path);
    }
  }

  async function reconcile() {
    const wanted = [
      ...roles,
      ...workers
        .filter(({ node, set }) => !withheld.has(node) && (!set.spec.ephemeralNodes || existsSync(join(powered, node))))
        .map(({ node, set }) => place(workerPod(node, set, cluster, nodeSetsOf(stack)))),
    ];
    // As an operator does, this reads the API server's cache, which spares etcd. The cache may be a moment behind.
    const pods = await client.list("v1", "Pod", "?labelSelector=stand-in,stand-in!=mariadb&resourceVersion=0");
    const isAmong = (all, { metadata }) => all.some((other) => other.metadata.name === metadata.name);
    for (const pod of wanted) if (!isAmong(pods, pod)) await create(pod);
    for (const pod of pods) {
      const isObsolete = !isAmong(wanted, pod) || ["Failed", "Succeeded"].includes(pod.status.phase);
      if (isObsolete && !pod.metadata.deletionTimestamp)
        await client.send("DELETE", `/api/v1/namespaces/${namespace}/pods/${pod.metadata.name}`, {
          preconditions: { uid: pod.metadata.uid },
        });
    }
  }

  const { ports } = SOPERATOR;
  const objects = [
    secret(`${name}-munge`, { "munge.key": randomBytes(64).toString("hex") }),
    service("controller", "controller-0", ports.slurmctld),
    service("accounting", "accounting", ports.slurmdbd),
    service(loginDomain(cluster), loginDomain(cluster), ports.ssh, { clusterIP: "None" }),
    ...workers.map(({ node }) => service(node, node, ports.slurmd)),
    ...(await databaseObjects(stack)),
  ];
  mkdirSync(powered, { recursive: true });
  configure(stack);
  // Each worker has its own /run, and the controller has no such file.
  symlinkSync("/run/fake_gpus.conf", join(folders.jail, "etc/slurm/fake_gpus.conf"));
  for (const object of objects) await apply(object);

  const stopping = new AbortController();
  const loop = (async () => {
    while (!stopping.signal.aborted) {
      await reconcile().catch((error) => console.error(`The stand-in operator will try again: ${error.message}`));
      await sleep(500);
    }
  })();

  return {
    configure,
    withheld,
    scheduled,
    /** Makes each pod that starts from now on as another stack with the same nodes describes it. */
    follow: (next) => {
      roles = rolePods(next.inputs("SlurmCluster"), nodeSetsOf(next));
      workers = workersOf(next);
    },
    /** Starts a worker that Slurm has not asked for, as Soperator starts those of a fixed set. */
    startUnasked: (node) => writeFileSync(join(powered, node), ""),
    isPowered: (node) => existsSync(join(powered, node)),
    stop: async () => {
      stopping.abort();
      await loop;
    },
  };
}
