import type { Range } from "./ranges";
const MINUTES: Range = { min: 0, max: 59 };
const HOURS: Range = { min: 0, max: 23 };
const DAYS: Range = { min: 1, max: 31 };
const MONTHS: Range = { min: 1, max: 12 };
const WEEKDAYS: Range = { min: 0, max: 6 };

/** The values at which a cron schedule runs. A field that is undefined sets no condition. */
export interface Schedule {
  readonly minutes?: number[];
  readonly hours?: number[];
  readonly days?: number[];
  readonly months?: number[];
  /** From 0 for Sunday. */
  readonly weekdays?: number[];
  /** With both days and weekdays, cron runs on a date that has either. */
  readonly onEitherDay: boolean;
}

/** Reads a valid schedule as robfig/cron does, which both Kubernetes and mariadb-operator use. */
export function readSchedule(text: string): Schedule {
  const fields = text.split(" ");
  const [minutes, hours, days, months, weekdays] = [MINUTES, HOURS, DAYS, MONTHS, WEEKDAYS].map((range, index) =>
    readField(fields[index] ?? "*", range),
  );
  return { minutes, hours, days, months, weekdays, onEitherDay: days !== undefined && weekdays !== undefined };
}

function readField(field: string, range: Range): number[] | undefined {
  const terms = field.split(",");
  if (terms.some((term) => /^\*(\/0*1)?$/.test(term))) return undefined;
  return valuesIn(range).filter((value) => terms.some((term) => covers(term, value, range)));
}

/** A term is `*`, `a` or `a-b`, with or without `/step`. With a step, `a` alone runs to the end of the range. */
function covers(term: string, value: number, { min, max }: Range): boolean {
  const [span = "", step] = term.split("/");
  const [first = min, last = step === undefined ? first : max] =
    span === "*" ? [min, max] : span.split("-").map(Number);
  return value >= first && value <= last && (value - first) % Number(step ?? 1) === 0;
}

function valuesIn({ min, max }: Range): number[] {
  return Array.from({ length: max - min + 1 }, (_, offset) => min + offset);
}

export function runsEveryDay({ days, months, weekdays, onEitherDay }: Schedule): boolean {
  const isWhole = (values: number[] | undefined, range: Range): boolean =>
    values === undefined || values.length === valuesIn(range).length;
  const dates = [isWhole(days, DAYS), isWhole(weekdays, WEEKDAYS)];
  return isWhole(months, MONTHS) && (onEitherDay ? dates.some(Boolean) : dates.every(Boolean));
}
