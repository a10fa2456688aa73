import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

const running = new Set<() => void>();
process.on("exit", () => running.forEach((kill) => kill()));

/** Starts a server that logs into the folder, and that ends with the tests at the latest. */
export function startServer(command, args, folder) {
  const logFile = join(folder, `${basename(command)}.log`);
  const log = openSync(logFile, "a");
  const child = spawn(command, args, { cwd: folder, stdio: ["ignore", log, log] });
  const kill = () => child.kill("SIGKILL");
  const exited = once(child, "exit");
  const readLog = () => readFileSync(logFile, "utf8");
  running.add(kill);
  void exited.then(() => running.delete(kill));
  return {
    pid: child.pid,
    exited,
    isRunning: () => running.has(kill),
    log: readLog,
    logTail: () => readLog().slice(-3000),
    stop: async () => {
      kill();
      await exited;
    },
  };
}

/** Runs a command to its end. Its output is both streams together. */
export async function run(command, args, options = {}) {
  const child = spawn(command, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  let [stdout, output] = ["", ""];
  child.stdout.on("data", (chunk) => ([stdout, output] = [stdout + chunk, output + chunk]));
  child.stderr.on("data", (chunk) => (output += chunk));
  const [status] = await once(child, "close");
  return { status, stdout, output };
}

export async function succeed(command, args, cwd, env = process.env) {
  const result = await run(command, args, { cwd, env });
  assert.equal(result.status, 0, `${command} ${args.join(" ")} failed:\n${result.output}`);
  return result;
}

/**
 * Polls until the probe gives something. After a costly probe, such as one that starts processes, the pauses grow with
 * the wait. The limit is on their sum, and only keeps a failure from hanging.
 */
export async function eventually(describe, probe, seconds = 120) {
  for (let pausedMs = 0; pausedMs < seconds * 1000;) {
    const started = performance.now();
    const result = await probe();
    if (result) return result;
    const probeMs = performance.now() - started;
    const pauseMs = 200 + Math.min(pausedMs / 5, 4 * probeMs, 800);
    await sleep(pauseMs);
    pausedMs += pauseMs;
  }
  throw new Error(`Gave up waiting for ${describe()}`);
}
