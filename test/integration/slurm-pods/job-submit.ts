import assert from "node:assert/strict";
import { stackWith } from "./lab";

const SCRIPT = `function slurm_job_submit(job, partitions, uid)
  if job.name == "forbidden" then
    slurm.log_user("Choose another name.")
    return slurm.ERROR
  end
  job.comment = "$(seen) by " .. uid
  return slurm.SUCCESS
end

function slurm_job_modify(job, record, partitions, uid)
  return slurm.SUCCESS
end
`;

export function describeJobSubmit(lab) {
  describe("a job-submit script", () => {
    const declare = async (jobSubmit) => {
      const stack = await stackWith({ slurm: { jobSubmit } });
      await lab.applyAll(stack, "ConfigMap");
      return stack;
    };
    const sbatch = (...flags) =>
      lab.attempt(
        "login-0",
        'setpriv --reuid=ada --regid=100 --clear-groups sbatch --parsable --hold --chdir=/ --wrap=true "$@"',
        ...flags,
      );

    after(async () => {
      await lab.cancelJobs();
      await lab.reload(lab.stack);
    });

    it("changes and rejects an ordinary user's jobs, also if it was saved on Windows", async () => {
      const stack = await declare(`\uFEFF${SCRIPT.replaceAll("\n", "\r\n")}`);
      await lab.passJob(stack, "check-job-submit");
      await lab.reload(stack);
      await lab.passJob(stack, "await-controller");

      const { stdout } = await sbatch();
      assert.equal(await lab.admin('squeue --noheader --format=%k --jobs="$1"', stdout.trim()), "$(seen) by 2000");
      assert.match((await sbatch("--job-name=forbidden")).output, /error: Choose another name\./);
    });

    it("fails the deployment with Lua's own message if it has a syntax error", async () => {
      assert.match(
        await lab.failJob(await declare(SCRIPT.replace(" then", "")), "check-job-submit"),
        /^Slurm cannot load slurm\.jobSubmit, so the controller was not given it\. line 3: 'then' expected/,
      );
    });

    it("fails the deployment if it only mentions a function that Slurm requires", async () => {
      const script = SCRIPT.replace("function slurm_job_modify", "local function slurm_job_modify");
      assert.match(await lab.failJob(await declare(script), "check-job-submit"), /required function.*slurm_job_modify/);
    });
  });
}
