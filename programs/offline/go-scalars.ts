// The plain scalars on which the Pulumi CLI's YAML library, which is Go's, differs from YAML 1.2.
import { isOnCalendar } from "../../components/util/dates";
import { exactInteger } from "../platform/decode";

const INTEGER = /^[-+]?(\d+|0x[\da-f]+|0o[0-7]+|0b[01]+)$/i;
const FLOAT = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const DATE_AND_REST = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(.+))?$/;
const TIME_OF_DAY = /^(\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?(Z|[+-]\d\d:\d\d)?$/;

const INT64_LIMIT = 2n ** 63n;
const UINT64_LIMIT = 2n ** 64n;
const NANOSECOND_DIGITS = 9;

/** The value of a number such as `0755` or `1_000`, or of a timestamp. Undefined for any other scalar. */
export function readAsGoDoes(source: string): number | string | undefined {
  const integer = asGoInteger(source);
  if (integer !== undefined && integer >= -INT64_LIMIT && integer < INT64_LIMIT) return exactInteger(integer);
  const digits = withoutUnderscores(source);
  if (!FLOAT.test(digits)) return asGoTime(source);
  return Number.isFinite(Number(digits)) ? Number(digits) : source;
}

/** Whether the Pulumi CLI stops at this number: it cannot pass on infinity, NaN or an unsigned 64-bit integer. */
export function isUnreadableNumber(source: string): boolean {
  const integer = asGoInteger(source);
  if (integer !== undefined) return integer >= INT64_LIMIT && integer < UINT64_LIMIT;
  return /^([-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$/.test(source);
}

function asGoInteger(source: string): bigint | undefined {
  const digits = withoutUnderscores(source);
  if (!INTEGER.test(digits)) return undefined;
  const magnitude = BigInt(digits.replace(/^[-+]/, "").replace(/^0([0-7]+)$/, "0o$1"));
  return digits.startsWith("-") ? -magnitude : magnitude;
}

function withoutUnderscores(source: string): string {
  return source.startsWith("_") ? source : source.replaceAll("_", "");
}

/**
 * Go's YAML accepts a date alone, a time after `T` with a zone, or a time after a space without one.
 * Pulumi passes the value on as Go prints it.
 */
function asGoTime(source: string): string | undefined {
  const [, year, month = "", day = "", separator = " ", time = "0:0:0"] = DATE_AND_REST.exec(source) ?? [];
  const [, hours, minutes = "", seconds = "", fraction = "", zone = ""] = TIME_OF_DAY.exec(time) ?? [];
  if (year === undefined || hours === undefined || separator.startsWith(" ") !== (zone === "")) return undefined;

  const padded = (field: string): string => field.padStart(2, "0");
  const date = [year, month, day].map(padded).join("-");
  const clock = [hours, minutes, seconds].map(padded).join(":");
  if (!isOnCalendar(date, clock)) return undefined;
  const printedFraction = `.${fraction.slice(0, NANOSECOND_DIGITS)}`.replace(/\.?0*$/, "");
  const offset = zone.replace(":", "");
  const printedZone = /[1-9]/.test(offset) ? `${offset} ${offset}` : "+0000 UTC";
  return `${date} ${clock}${printedFraction} ${printedZone}`;
}
