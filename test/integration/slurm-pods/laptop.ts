// A researcher's own computer, outside Slurm, and the load balancer through which it reaches login.
import assert from "node:assert/strict";
import { loginDomain, service, SERVICES_NODE } from "../rig/pods/soperator/pods";

const NAME = "laptop";

/** Prints a URL's HTTP status. The image has no curl. */
const GET = `
import http.client, sys, urllib.parse
url = urllib.parse.urlsplit(sys.argv[1])
connection = http.client.HTTPConnection(url.netloc)
connection.request("GET", f"{url.path}?{url.query}")
print(connection.getresponse().status)
`;

/** Starts the pod, and gives the users its key. */
export async function openLaptop(lab, users) {
  const cluster = lab.stack.inputs("SlurmCluster");
  const { sshd, sshdServiceAnnotations } = cluster.spec.slurmNodes.login;
  const loginAddress = sshdServiceAnnotations["service.beta.kubernetes.io/azure-load-balancer-ipv4"];
  const containers = [{ name: "main", image: sshd.image, command: ["sleep", "infinity"] }];
  const spec = { nodeName: SERVICES_NODE, terminationGracePeriodSeconds: 0, containers };
  const objects = [
    { apiVersion: "v1", kind: "Pod", metadata: { name: NAME }, spec },
    // The rig has no route to this address. Its kube-proxy answers for it, in place of Azure's load balancer.
    service(NAME, loginDomain(cluster), sshd.port, { externalIPs: [loginAddress] }),
  ];
  for (const object of objects)
    await lab.cluster.client.apply({ ...object, metadata: { name: NAME, namespace: cluster.metadata.namespace } });
  await lab.untilReady(NAME);

  const exec = (script, ...args) => lab.exec(NAME, script, ...args);
  const attempt = (script, ...args) => lab.attempt(NAME, script, ...args);
  const key = await exec(`
    printf '%s\n' 'StrictHostKeyChecking accept-new' 'BatchMode yes' 'LogLevel ERROR' >/etc/ssh/ssh_config
    mkdir --parents ~/.ssh && ssh-keygen -q -t ed25519 -N '' -f ~/.ssh/id_ed25519 && cat ~/.ssh/id_ed25519.pub`);
  for (const user of users) {
    const authorize = 'umask 077; cd "/home/$1"; mkdir --parents .ssh; echo "$2" >.ssh/authorized_keys';
    await lab.exec("login-0", `setpriv --reuid="$1" bash -ec '${authorize}' - "$@"`, user, key);
    await lab.untilPasses(NAME, `ssh ${user}@${loginAddress} true`);
  }

  const attemptOnLogin = (user, script) => attempt('ssh "$@"', `${user}@${loginAddress}`, script);
  return {
    loginAddress,
    exec,
    attempt,
    attemptOnLogin,
    /** Signs in as a user, and returns what a script printed there. */
    onLogin: async (user, script) => {
      const { status, stdout, output } = await attemptOnLogin(user, script);
      assert.equal(status, 0, `${script}\n${output}`);
      return stdout.trim();
    },
    /** Leaves a command running, as in another terminal, until the laptop is closed. */
    leaveRunning: (command) => exec(`${command} </dev/null &>/dev/null &`),
    /** The HTTP status of a URL, once something listens there. */
    statusOf: (url) =>
      lab.until(`an answer from ${url}`, async () => Number((await attempt('python3 -c "$@"', GET, url)).stdout), 20),
    close: () => lab.kubectl("delete", "pod,service", NAME),
  };
}
