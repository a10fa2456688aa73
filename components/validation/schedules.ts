import { Cron } from "croner";
import type { Path } from "../util/paths";
import { errorIf, type ValidationError } from "./errors";

/** Five numeric fields, and no 7 for Sunday: what Kubernetes and mariadb-operator both read. */
const COMMON_FORM = /^(?:[\d*,/-]+ ){4}[0-6*,/-]+$/;

/** Whether a cron schedule is valid, and ever fires. */
function isSchedule(text: string): boolean {
  try {
    return COMMON_FORM.test(text) && new Cron(text).nextRun() !== null;
  } catch {
    return false;
  }
}

export function scheduleErrors(path: Path, text: string | undefined): ValidationError[] {
  const fix = 'Use five numeric cron fields, with a weekday from 0 to 6, such as "30 2 * * *".';
  return errorIf(text !== undefined && !isSchedule(text), path, text, `This schedule would never run. ${fix}`);
}
