// What can be known of a job-submit script without running it. A Job has slurmctld load it before it is put in place.
import { itemsOf } from "../../catalog/slurm-conf";
import { missingJobSubmitFunctions } from "../../catalog/software";
import { isSecretPlaceholder } from "../../util/text";
import { KEEP_LINE_BREAKS } from "../../validation/advice";
import { errorIf, type ValidationError } from "../../validation/errors";
import type { SlurmSettings } from "../args";
import { findSetting } from "../find-setting";
import { textSizeErrors } from "./scripts";

export function jobSubmitErrors({ jobSubmit, settings = {} }: SlurmSettings): ValidationError[] {
  if (jobSubmit === undefined) return [];
  return [...functionErrors(jobSubmit), ...textSizeErrors(["jobSubmit"], jobSubmit), ...pluginErrors(settings)];
}

function functionErrors(script: string): ValidationError[] {
  const missing = missingJobSubmitFunctions(script);
  const message =
    `Expected the text of a Lua script that defines ${missing.join(" and ")}. Slurm does not start without both of ` +
    `its functions, even if one only returns slurm.SUCCESS. ${KEEP_LINE_BREAKS}`;
  return errorIf(missing.length > 0, ["jobSubmit"], script, message);
}

function pluginErrors(settings: Readonly<Record<string, string>>): ValidationError[] {
  const plugins = findSetting({ settings }, "JobSubmitPlugins");
  if (plugins === undefined || isSecretPlaceholder(plugins.value)) return [];
  const lacksLua = !itemsOf(plugins.value).some((plugin) => /^(job_submit\/)?lua$/.test(plugin));
  const message = "This list leaves out lua, so jobSubmit would not run. Add lua.";
  return errorIf(lacksLua, plugins.path, plugins.value, message);
}
