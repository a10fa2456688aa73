import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { succeed } from "../../integration/rig/processes";
import { temporaryFolder } from "../../support/files";
import { ON_THE_RIG } from "./deployment";

const SSH_OPTIONS = ["BatchMode=yes", "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "LogLevel=ERROR"];

export const SSH = ["ssh", "-F/dev/null", ...SSH_OPTIONS.map((option) => `-o${option}`)];

export async function newKey() {
  const file = join(temporaryFolder(), "key");
  await succeed("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", file], "/");
  return { file, publicKey: readFileSync(`${file}.pub`, "utf8").trim() };
}

export async function loginAddress(deployment) {
  return (await deployment.get("v1", "Service", `${ON_THE_RIG.name}-login-svc`)).spec.clusterIP;
}

/** Runs commands as a user who logs in to a login node by SSH, through its Service. */
export function sessionsOf(deployment, user, key) {
  async function attempt(script) {
    const target = `${user}@${await loginAddress(deployment)}`;
    return deployment.cluster.inside(SSH[0], [...SSH.slice(1), "-i", key.file, target, script]);
  }
  async function run(script) {
    const { status, stdout, output } = await attempt(script);
    assert.equal(status, 0, `${script}\n${output}`);
    return stdout.trim();
  }
  const field = (job, format) => run(`squeue --noheader --states=all --jobs=${job} --Format=${format}`);
  return {
    attempt,
    run,
    field,
    submit: (script, flags = "") => run(`sbatch --parsable --output=job-%j.log ${flags} --wrap='${script}'`),
    untilJob: (job, state) =>
      deployment.until(`the job ${job} to be ${state}`, async () => {
        const now = await field(job, "State");
        if (now === "FAILED") assert.fail(await run(`scontrol show job ${job}; cat job-${job}.log || true`));
        return now === state;
      }),
  };
}
