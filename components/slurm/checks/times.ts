// Slurm's time formats: minutes, minutes:seconds, hours:minutes:seconds, and days-hours with the same parts after it.
import type { Path } from "../../util/paths";
import { errorIf, type ValidationError } from "../../validation/errors";
import type { Warning } from "../../validation/warnings";

/** Any of the formats, except a zero, which Slurm reads as no limit. */
const TIME_LIMIT = /^(?![0:-]+$)(?:(?:\d{1,4}-)?\d{1,6}(?::\d{1,2}){0,2}|infinite|unlimited)$/i;

export function timeLimitErrors(path: Path, time: string | undefined): ValidationError[] {
  const message = 'Expected a Slurm time above zero: minutes, "hours:minutes:seconds" or "days-hours:minutes:seconds".';
  return errorIf(time !== undefined && !TIME_LIMIT.test(time), path, time, message);
}

/** A Slurm time in minutes, or NaN if it is not valid. */
export function minutesOf(time: string | undefined): number {
  if (time === undefined || !TIME_LIMIT.test(time)) return NaN;
  if (!/\d/.test(time)) return Infinity;
  const [clock = "", days] = time.split("-").reverse();
  const fields = clock.split(":").map(Number);
  const startsWithHours = days !== undefined || fields.length === 3;
  const [hours = 0, minutes = 0, seconds = 0] = startsWithHours ? fields : [0, ...fields];
  return (Number(days ?? 0) * 24 + hours) * 60 + minutes + seconds / 60;
}

/** Explains a time of two fields, which people read as hours and minutes. Undefined for any other time. */
export function minutesNotHours(time: string | undefined): string | undefined {
  if (time === undefined || !/^\d+:\d+$/.test(time) || !TIME_LIMIT.test(time)) return undefined;
  const [minutes, seconds] = time.split(":").map(Number);
  const reading = seconds ? `${minutes} minutes and ${seconds} seconds` : `${minutes} minutes`;
  return `Slurm reads "${time}" as ${reading}. Write "${time}:00" for hours, or "00:${time}" to confirm minutes.`;
}

export function timeWarnings(path: Path, time: string | undefined): Warning[] {
  const message = minutesNotHours(time);
  return message === undefined ? [] : [{ rule: "minutes-not-hours", path, message }];
}
