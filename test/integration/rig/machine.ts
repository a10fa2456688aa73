import assert from "node:assert/strict";
import { appendFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { temporaryFolder } from "../../support/files";
import { tool, TOOL_PATH } from "./environment";
import { eventually, run, startServer } from "./processes";

// Slurm's daemons need an address besides 127.0.0.1 before they listen at all. The shell stays, to reap orphans.
const BOOT = `set -eu
cp -a /etc ./etc
mount --bind ./etc /etc
for folder in /run /var/spool /var/log /mnt; do mount -t tmpfs none "$folder"; done
hostname machine
ip link set lo up
ip address add 127.0.0.2/8 dev lo
echo "127.0.0.1 localhost machine" >/etc/hosts
touch booted
sleep infinity &
wait`;

/**
 * Namespaces that act as a machine of their own, with only a loopback network and a copy of /etc. So our paths, host
 * names and ports apply unchanged, and whatever runs there ends with it.
 */
export async function startMachine() {
  assert.equal(process.getuid(), 0, "The tests that run Slurm need root. See docs/contributors/testing.md.");
  const folder = temporaryFolder();
  const spaces = ["--net", "--mount", "--uts"];
  const init = startServer(
    tool("unshare"),
    [...spaces, "--pid", "--kill-child", "--mount-proc", "bash", "-c", BOOT],
    folder,
  );
  await eventually(
    () => `the namespaces:\n${init.logTail()}`,
    () => existsSync(join(folder, "booted")),
  );
  const entering = (command, args, env = {}) => [
    ...[
      `--target=${init.pid}`,
      ...spaces,
      `--pid=/proc/${init.pid}/ns/pid_for_children`,
      "env",
      "--ignore-environment",
    ],
    ...Object.entries({ PATH: `${TOOL_PATH}:/usr/sbin`, TZ: "UTC", ...env }).map(([key, value]) => `${key}=${value}`),
    ...[command, ...args],
  ];
  const attempt = (command, args = [], env = {}) => run(tool("nsenter"), entering(command, args, env));
  const exec = async (command, args = [], env = {}) => {
    const { status, stdout, output } = await attempt(command, args, env);
    assert.equal(status, 0, `${command} ${args.join(" ")}: ${output}`);
    return stdout.trim();
  };

  return {
    folder,
    attempt,
    exec,
    shell: (script, ...args) => exec("bash", ["-euo", "pipefail", "-c", script, "shell", ...args]),
    /** Writes a file under its /etc. */
    write: (path, content, mode = 0o644) => {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content, { mode });
    },
    append: (path, line) => appendFileSync(join(folder, path), `${line}\n`),
    /** Starts a daemon, and returns once the probe succeeds. */
    daemon: async (command, args, probe, env = {}) => {
      const home = temporaryFolder();
      const pidFile = join(home, "pid");
      const wrapped = ["-c", 'echo $$ >"$0"; exec "$@"', pidFile, command, ...args];
      const server = startServer(tool("nsenter"), entering("sh", wrapped, env), home);
      const describe = () => `${command}:\n${server.logTail()}`;
      await eventually(describe, async () => {
        assert.ok(server.isRunning(), describe());
        return (await attempt("bash", ["-c", probe])).status === 0;
      });
      const stop = async () => {
        await exec("sh", ["-c", 'kill "$(cat "$0")"', pidFile]);
        await server.exited;
      };
      return { log: server.log, stop };
    },
    stop: init.stop,
  };
}

/** Issues a certificate for host names, which then resolve to the machine. Its authority is itself. */
export async function issueCertificate(machine, name, hosts) {
  const [key, certificate] = ["key", "crt"].map((ending) => `/etc/${name}.${ending}`);
  const names = `subjectAltName=${hosts.map((host) => `DNS:${host}`).join(",")}`;
  await machine.shell(
    'openssl req -x509 -newkey rsa:2048 -nodes -days 30 -subj "/CN=$1" -addext "$2" -keyout "$3" -out "$4"',
    ...[name, names, key, certificate],
  );
  machine.append("/etc/hosts", `127.0.0.1 ${hosts.join(" ")}`);
  return { key, certificate };
}
