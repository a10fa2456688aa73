// Runs the script of the accounting database's backup Jobs on a machine, with its own rights on a real API server.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream";
import { temporaryFolder } from "../../support/files";
import { environmentOf, mountedFiles } from "../../support/pods";
import { installDefinitions, startKubernetes } from "./kubernetes";
import { eventually } from "./processes";

const API_PORT = 6443;

export async function startBackupJobs(machine, stack, podEnv) {
  const kubernetes = await startKubernetes();
  const { client } = kubernetes;
  const { namespace } = stack.inputs("ServiceAccount", "accounting-backup").metadata;
  await installDefinitions(client, "k8s.mariadb.com_physicalbackups");
  await installDefinitions(client, "k8s.mariadb.com_mariadbs");
  await client.apply({ apiVersion: "v1", kind: "Namespace", metadata: { name: namespace } });

  const authority = readFileSync(join(dirname(kubernetes.kubeconfig), "certificates/apiserver.crt"), "utf8");
  const bridge = await bridgeInto(machine, kubernetes.access.port);

  /** Mounts the token of a pod's account, with the Roles of the stack. The API server learns of those a moment later. */
  async function signIn(deployed, name) {
    for (const kind of ["ServiceAccount", "Role", "RoleBinding"])
      for (const { inputs } of deployed.all(kind))
        if (inputs.metadata.name.startsWith("accounting")) await client.apply(inputs);
    const { body } = await client.send("POST", `/api/v1/namespaces/${namespace}/serviceaccounts/${name}/token`, {});
    await machine.shell(
      'mkdir -p "$1"; printf %s "$2" >"$1/token"; printf %s "$3" >"$1/ca.crt"',
      ...["/run/secrets/kubernetes.io/serviceaccount", body.status.token, authority],
    );
    const server = deployed.inputs("MariaDB").metadata.name;
    const resourceAttributes = { namespace, verb: "get", group: "k8s.mariadb.com", resource: "mariadbs", name: server };
    const review = { spec: { user: `system:serviceaccount:${namespace}:${name}`, resourceAttributes } };
    await eventually(
      () => "the Role",
      async () =>
        (await client.send("POST", "/apis/authorization.k8s.io/v1/subjectaccessreviews", review)).body.status.allowed,
    );
  }

  return {
    ...kubernetes,
    run: async (deployed, kind, ending, env = {}) => {
      const { spec } = deployed.inputs(kind, ending);
      const { containers, volumes, serviceAccountName } = (spec.jobTemplate?.spec ?? spec).template.spec;
      await signIn(deployed, serviceAccountName);
      const root = temporaryFolder(mountedFiles(deployed, containers[0], volumes));
      const [shell, script, ...args] = containers[0].command;
      return machine.attempt(shell, [join(root, script), ...args], {
        ...environmentOf(deployed, containers[0]),
        ...podEnv,
        KUBERNETES_SERVICE_HOST: "127.0.0.1",
        KUBERNETES_SERVICE_PORT: API_PORT,
        TMPDIR: root,
        POLL_SECONDS: "0.2",
        ...env,
      });
    },
    addEndedJob: async (jobName, outcome) => {
      const pod = { restartPolicy: "Never", containers: [{ name: "backup", image: "unused" }] };
      const metadata = { name: jobName, namespace };
      const job = { apiVersion: "batch/v1", kind: "Job", metadata, spec: { template: { spec: pod } } };
      await client.apply(job);
      await client.setStatus(job, endedStatus(outcome));
    },
    addClaim: (claimName, labels = {}) =>
      client.apply({
        apiVersion: "v1",
        kind: "PersistentVolumeClaim",
        metadata: { name: claimName, namespace, labels },
        spec: { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } },
      }),
    stop: async () => {
      bridge.close();
      await kubernetes.stop();
    },
  };
}

/** As the Job controller leaves a Job that is `Complete` or `Failed`. */
function endedStatus(outcome) {
  const now = new Date().toISOString();
  const isComplete = outcome === "Complete";
  const types = [isComplete ? "SuccessCriteriaMet" : "FailureTarget", outcome];
  const conditions = types.map((type) => ({ type, status: "True" }));
  return { startTime: now, conditions, ...(isComplete && { completionTime: now }) };
}

/** The machine has a network of its own, so a socket file carries its connections to the tests' API server. */
async function bridgeInto(machine, port) {
  const socket = join(temporaryFolder(), "api");
  const bridge = createServer((inner) => pipeline(inner, connect(port, "127.0.0.1"), inner, () => inner.destroy()));
  await once(bridge.listen(socket), "listening");
  await machine.daemon(
    "socat",
    [`TCP-LISTEN:${API_PORT},bind=127.0.0.1,fork,reuseaddr`, `UNIX-CONNECT:${socket}`],
    `: </dev/tcp/127.0.0.1/${API_PORT}`,
  );
  return bridge;
}
