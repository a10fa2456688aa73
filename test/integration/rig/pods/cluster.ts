// Kubernetes with real pods on this machine, without Docker. The scripts beside this file keep the machine untouched.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, copyFileSync, existsSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { IMAGES } from "../../../../components/catalog/versions";
import { temporaryFolder } from "../../../support/files";
import { tool, TOOL_PATH, TOOLS } from "../environment";
import { kubeClient } from "../kube-client";
import { eventually, run } from "../processes";
import { BUSYBOX_LAYER, imageArchive } from "./images";

const BUILT_IN_IMAGES = [
  { names: ["rig.invalid/pause:1"], layers: [BUSYBOX_LAYER], config: { Entrypoint: ["catatonit", "-P"] } },
  { names: [IMAGES.shell], layers: [BUSYBOX_LAYER], config: { Cmd: ["sh"] } },
];
const NAMESPACES = ["--mount", "--net", "--uts", "--ipc"];
const START_SECONDS = 600;

/** Starts a cluster whose nodes have the images in the archives. A node `cpu-2` is in the pool `cpu`. */
export async function startPodCluster(nodes, archives) {
  assert.equal(process.getuid(), 0, "The tests that run pods need root. See docs/contributors/testing.md.");
  assert.ok(
    existsSync("/sys/fs/cgroup/memory"),
    "The tests that run pods need cgroup v1. See docs/contributors/testing.md.",
  );
  tool("kubelet");
  const folder = temporaryFolder();
  mkdirSync(join(folder, "images"));
  for (const [index, archive] of [await imageArchive(BUILT_IN_IMAGES), ...archives].entries())
    copyFileSync(archive, join(folder, "images", `${index}.tar`));

  const env = {
    PATH: `${TOOL_PATH}:/usr/sbin`,
    HOME: folder,
    KUBECONFIG: join(folder, "kubeconfig"),
    TOOLS,
    GOGC: process.env.GOGC,
  };
  const logFile = join(folder, "launch.log");
  const log = openSync(logFile, "a");
  // Detached, so that Ctrl-C reaches it only as the end of its input, after which it cleans up.
  const options = { cwd: folder, env, detached: true, stdio: ["pipe", log, log] };
  const launcher = spawn("bash", [join(__dirname, "launch.sh"), ...nodes], options);
  const exited = once(launcher, "exit");
  const stop = async () => {
    launcher.stdin.end();
    await exited;
    // Each node has unpacked every image, and a suite may start several clusters.
    for (const path of ["images", ...nodes.map((node) => `nodes/${node}/lib`)])
      await rm(join(folder, path), { recursive: true, force: true });
  };

  const client = kubeClient({ socketPath: join(folder, "api.sock") });
  const areNodesReady = async () => {
    assert.equal(launcher.exitCode, null, readFileSync(logFile, "utf8"));
    const registered = await client.list("v1", "Node").catch(() => []);
    return registered.filter((node) => hasCondition(node, "Ready")).length === nodes.length;
  };
  await eventually(() => `the nodes. Their logs are in ${folder}/logs`, areNodesReady, START_SECONDS).catch(
    async (error) => {
      await stop();
      throw error;
    },
  );

  const unshare = readFileSync(`/proc/${launcher.pid}/task/${launcher.pid}/children`, "utf8").trim();
  const entering = [`--target=${unshare}`, ...NAMESPACES, `--pid=/proc/${unshare}/ns/pid_for_children`];
  /** Runs a command on the control plane's host, from which every pod and Service can be reached. */
  const inside = (command, args, { cwd = folder, env: more = {} } = {}) =>
    run(tool("nsenter"), [...entering, `--wdns=${cwd}`, command, ...args], { env: { ...env, ...more } });

  return {
    folder,
    client,
    kubeconfig: env.KUBECONFIG,
    inside,
    onNode: (node, script) => {
      const pid = readFileSync(join(folder, "nodes", node, "pid"), "utf8").trim();
      return inside("nsenter", [`--target=${pid}`, ...NAMESPACES, "--pid", "bash", "-ec", script]);
    },
    /** A folder that all nodes see. Like a new Azure Files share, it is writable by all. */
    share: (name) => {
      const path = join(folder, "shares", name);
      if (mkdirSync(path, { recursive: true })) chmodSync(path, 0o777);
      return path;
    },
    stop,
  };
}

export function hasCondition({ status }, type) {
  return status?.conditions?.some((condition) => condition.type === type && condition.status === "True") ?? false;
}
