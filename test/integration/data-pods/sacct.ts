// What sacct says of each run of a job, in the terms of our view `slurm.jobs`.
const FIELDS = {
  JobIDRaw: "job_id",
  JobName: "name",
  UID: "uid",
  Account: "account",
  Partition: "partition",
  QOS: "qos",
  State: "state",
  ExitCode: "exit",
  Submit: "submitted",
  Eligible: "eligible",
  Start: "started",
  End: "ended",
  ElapsedRaw: "elapsed",
  AllocTRES: "allocated",
  NodeList: "nodeList",
};

export const VIEW_QUERY = `
  SELECT job_id, name, uid, account, partition, qos, state, exit_status, signal, cpus, gpus, memory_mib, node_names,
    toUInt32(submitted) AS submit, toUInt32(started) AS start, toUInt32(ended) AS end, wait_seconds,
    if(state = 'RUNNING', NULL, elapsed_seconds) AS elapsed
  FROM slurm.jobs ORDER BY submitted, job_id`;

export async function sacct(machine) {
  const flags = ["--allusers", "--allocations", "--duplicates", "--noheader", "--parsable2", "--noconvert"];
  const format = `--format=${Object.keys(FIELDS).join(",")}`;
  // By id, because a span of time leaves out the jobs that were never eligible.
  const everyJob = `--jobs=${Array.from({ length: 100 }, (_, index) => index + 1)}`;
  const text = await machine.exec("sacct", [...flags, everyJob, format], { SLURM_TIME_FORMAT: "%s" });
  const rows = [];
  for (const line of text.split("\n").filter(Boolean)) {
    const raw = Object.fromEntries(line.split("|").map((cell, index) => [Object.values(FIELDS)[index], cell]));
    const hasRun = raw.nodeList !== "None assigned";
    const nodes = hasRun ? (await machine.exec("scontrol", ["show", "hostnames", raw.nodeList])).split("\n") : [];
    const amount = (resource) => parseInt(new RegExp(`(?:^|,)${resource}=(\\d+)`).exec(raw.allocated)?.[1] ?? "0");
    const [state] = raw.state.split(" ");
    const [exitStatus, signal] = raw.exit.split(":").map(Number);
    rows.push({
      ...{ job_id: Number(raw.job_id), name: raw.name, uid: Number(raw.uid) },
      ...{ account: raw.account, partition: raw.partition, qos: raw.qos, state, exit_status: exitStatus, signal },
      ...{ cpus: amount("cpu"), gpus: amount("gres/gpu"), memory_mib: amount("mem"), node_names: nodes },
      submit: Number(raw.submitted),
      start: hasRun ? Number(raw.started) : null,
      end: Number(raw.ended) || null,
      wait_seconds: hasRun ? Number(raw.started) - Number(raw.eligible) : null,
      // That of a running job depends on who asks first.
      elapsed: state === "RUNNING" ? null : Number(raw.elapsed),
    });
  }
  return rows.sort((a, b) => a.submit - b.submit || a.job_id - b.job_id);
}
