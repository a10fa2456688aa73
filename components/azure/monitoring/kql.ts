import type { Schedule } from "../../util/cron";

/** A string literal. KQL escapes as JSON does. */
export function literal(text: string): string {
  return JSON.stringify(text);
}

export function startsWithAny(expression: string, prefixes: readonly string[]): string {
  return prefixes.map((prefix) => `${expression} startswith ${literal(prefix)}`).join(" or ");
}

/** A predicate that holds in each minute in which a schedule starts a run. */
export function isScheduled(time: string, schedule: Schedule): string {
  const among = (part: string, values?: readonly number[]): string[] =>
    values ? [`${part} in (${values.join(", ")})`] : [];
  const days = [
    ...among(`dayofmonth(${time})`, schedule.days),
    ...among(`toint(dayofweek(${time}) / 1d)`, schedule.weekdays),
  ];
  const conditions = [
    ...among(`datetime_part("minute", ${time})`, schedule.minutes),
    ...among(`hourofday(${time})`, schedule.hours),
    ...among(`monthofyear(${time})`, schedule.months),
    ...(schedule.onEitherDay ? [`(${days.join(" or ")})`] : days),
  ];
  return conditions.join(" and ") || "true";
}
