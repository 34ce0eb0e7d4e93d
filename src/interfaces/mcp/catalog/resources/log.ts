import { changesOn } from "../../../../features/tickets/history/history.ts";
import { DeskError } from "../../../../model/errors/desk-error.ts";
import { watchKeys } from "../../../../model/subscription-keys.ts";
import { type Day, dayOf, formatDay, parseDay } from "../../../../model/time/zone.ts";
import { defineResource, oneOf } from "../define.ts";

const changesPerPage = 20;

function dayNamed(date: string, today: Day): Day {
  const daysAgo = ["today", "yesterday"].indexOf(date);
  const day = daysAgo < 0 ? parseDay(date) : today - daysAgo;
  if (day !== undefined) return day;
  throw new DeskError("not_a_log_date", { text: date });
}

export const log = defineResource({
  uri: "log://{date}",
  query: ["cursor"],
  name: "log",
  title: "A day's changes",
  description: "Who changed what on a date, today or yesterday, oldest first. `next` is the URI of the following page.",
  mimeType: "application/json",
  async read(desk, { date = "", cursor }) {
    const day = dayNamed(date, dayOf(desk.settings.time_zone, desk.now));
    const { changes, next_cursor } = await changesOn(desk, day, changesPerPage, cursor);
    return { date: formatDay(day), changes, next: next_cursor && `log://${formatDay(day)}?cursor=${next_cursor}` };
  },
  complete: {
    date(desk, typed, others) {
      const today = dayOf(desk.settings.time_zone, desk.now);
      const recent = Array.from({ length: 14 }, (_, daysAgo) => formatDay(today - daysAgo));
      return oneOf(["today", "yesterday", ...recent])(desk, typed, others);
    },
  },
  // A day that has ended in every time zone gains no more changes.
  watch: ({ date = "" }) => ((parseDay(date) ?? Infinity) < dayOf("UTC", Date.now()) - 1 ? [] : [watchKeys.anything]),
});
