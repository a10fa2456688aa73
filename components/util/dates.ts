/** Whether a `YYYY-MM-DD` and an `hh:mm:ss` exist. Parsing alone cannot tell: Date reads 30 February as 2 March. */
export function isOnCalendar(date: string, clock = "00:00:00"): boolean {
  return new Date(`${date}T${clock}Z`).toJSON() === `${date}T${clock}.000Z`;
}
