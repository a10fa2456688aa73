import { LOG_ALERT } from "../../../../components/catalog/log-alerts";
import type { Field } from "../../../engine/field";
import { Kind } from "../../../engine/kinds";
import type { ResourceRule } from "../../../engine/rule";

const { maxLookbackHours, maxStatefulFrequencyHours } = LOG_ALERT;

export const logAlertLimits: ResourceRule = {
  id: "log-alert-limits",
  level: "advisory",
  severity: "medium",
  reason:
    "A log alert sees two days at most, whatever its query asks for, and Azure refuses a stateful one that runs less often than every 12 hours.",
  fix: "Keep ago(), windowSize and overrideQueryTimeRange within P2D, and with autoMitigate evaluationFrequency within PT12H.",
  kinds: [Kind.LogAlert],
  *check({ props }) {
    for (const range of [props.at("windowSize"), props.at("overrideQueryTimeRange")])
      if (hours(range) > maxLookbackHours) yield range.violation(`This is over ${maxLookbackHours} hours.`);
    for (const query of props
      .at("criteria.allOf")
      .items()
      .map((condition) => condition.at("query")))
      if (lookbackHours(query) > maxLookbackHours)
        yield query.violation(`It asks for rows older than ${maxLookbackHours} hours, and gets none.`);
    const frequency = props.at("evaluationFrequency");
    if (props.at("autoMitigate").isOn && hours(frequency) > maxStatefulFrequencyHours)
      yield frequency.violation(`A stateful alert must run at least every ${maxStatefulFrequencyHours} hours.`);
  },
};

function lookbackHours(query: Field): number {
  const spans = [...(query.text() ?? "").matchAll(/\bago\(\s*([\d.]+)([dh])\s*\)/g)];
  return Math.max(0, ...spans.map(([, count, unit]) => Number(count) * (unit === "d" ? 24 : 1)));
}

/** Reads an ISO 8601 duration. Anything else counts as no time. */
function hours(duration: Field): number {
  const parts = /^P(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?)?$/.exec(duration.text() ?? "");
  const part = (index: number): number => Number(parts?.[index] ?? 0);
  return (7 * part(1) + part(2)) * 24 + part(3) + part(4) / 60;
}
