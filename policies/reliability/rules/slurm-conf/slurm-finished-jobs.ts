import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";
import { settingsIn } from "../../../reading/slurm";

const SOPERATORS_DEFAULTS = { minJobAge: 28_800, maxJobCount: 20_000 };

export const slurmFinishedJobs: ResourceRule = {
  id: "slurm-finished-jobs",
  level: "advisory",
  severity: "low",
  reason:
    "By Soperator's defaults the controller keeps finished jobs for eight hours, and refuses new ones once it holds 20,000 jobs or array tasks.",
  fix: "Lower slurmConfig.minJobAge, for example to 1800, or raise slurmConfig.maxJobCount.",
  kinds: [Kind.SlurmCluster],
  *check({ props }) {
    const custom = props.at("spec.customSlurmConfig");
    const settings = settingsIn(custom.text());
    if (custom.isUnknown || settings.has("minjobage") || settings.has("maxjobcount")) return;
    const { minJobAge, maxJobCount } = SOPERATORS_DEFAULTS;
    const age = props.at("spec.slurmConfig.minJobAge");
    // With 0, Slurm never forgets a job.
    const isLong = age.number(minJobAge) >= minJobAge || age.number() === 0;
    if (isLong && props.at("spec.slurmConfig.maxJobCount").number(maxJobCount) <= maxJobCount)
      yield age.violation("Finished jobs can fill the controller.");
  },
};
