import { Cron } from "croner";
import assert from "node:assert/strict";
import { readSchedule, runsEveryDay } from "../../../components/util/cron";
import { scheduleErrors } from "../../../components/validation/schedules";

const HALF_HOUR = 30 * 60_000;

function isDue({ minutes, hours, days, months, weekdays, onEitherDay }, time) {
  const has = (values, value) => values?.includes(value) ?? true;
  const [onDay, onWeekday] = [has(days, time.getUTCDate()), has(weekdays, time.getUTCDay())];
  return (
    has(minutes, time.getUTCMinutes()) &&
    has(hours, time.getUTCHours()) &&
    has(months, time.getUTCMonth() + 1) &&
    (onEitherDay ? onDay || onWeekday : onDay && onWeekday)
  );
}

describe("a schedule", () => {
  for (const text of [
    "30 2 * * *",
    "0 3 * * 0",
    "0 0 31 * *",
    "*/30 1-9/4 29 2 *",
    "0 3 1,15 */2 1-5",
    "0 3 */2 * 1",
  ]) {
    it(`"${text}" is due when a cron library says so`, () => {
      const [start, end] = [Date.UTC(2028, 0), Date.UTC(2028, 4)];
      const schedule = readSchedule(text);
      const times = Array.from({ length: (end - start) / HALF_HOUR }, (_, step) => new Date(start + step * HALF_HOUR));
      const due = times.filter((time) => isDue(schedule, time));
      const runs = new Cron(text, { utcOffset: 0 }).nextRuns(due.length + 1, new Date(start - 1000));
      assert.deepEqual(
        due,
        runs.filter((time) => time.getTime() < end),
      );
    });
  }

  it("takes a day or a weekday that has a bare star for no condition, as Kubernetes does", () => {
    const texts = ["0 3 * * 1", "0 3 */1 * 1", "0 3 *,5 * 1", "0 3 */2 * 1", "0 3 1-31 * 1"];
    assert.deepEqual(
      texts.map((text) => readSchedule(text).onEitherDay),
      [false, false, false, true, true],
    );
  });

  it("runs every day only if it skips none", () => {
    const daily = ["30 2 * * *", "0 */6 * 1-12 0-6", "0 3 1-31 * 1", "0 3 1 * 0-6"];
    const others = ["0 3 * * 1-5", "0 3 1-30 * *", "0 3 * 1-11 *", "0 3 1 * 1"];
    assert.deepEqual([...daily, ...others].map(readSchedule).map(runsEveryDay), [
      ...daily.map(() => true),
      ...others.map(() => false),
    ]);
  });

  it("is refused where it is none, or never comes round", () => {
    for (const text of ["daily", "0 3 30 2 *", "60 3 * * *", "*/0 3 * * *", "0 5-3 * * *", "0 3 * * 7"])
      assert.equal(scheduleErrors(["schedule"], text).length, 1, text);
  });
});
