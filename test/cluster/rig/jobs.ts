import assert from "node:assert/strict";

/** Runs a job, waits until accounting has recorded it, and returns its id. `attempt` runs a script on a login node. */
export async function runRecordedJob(rig, attempt) {
  const { status, stdout, output } = await attempt("srun sh -c 'echo $SLURM_JOB_ID'");
  assert.equal(status, 0, output);
  const job = stdout.trim();
  assert.match(job, /^\d+$/);
  const state = async () => (await attempt(`sacct --allocations --noheader --jobs=${job} --format=State`)).stdout;
  await rig.until(`the record of job ${job}`, async () => (await state()).includes("COMPLETED"));
  return job;
}
