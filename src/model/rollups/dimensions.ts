import { rollupLabels } from "../labels.ts";
import { foldCase } from "../text.ts";
import type { TicketFacts } from "../tickets/ticket.ts";
import { dayMs, hourOf, twoDigits, wallClock } from "../time/zone.ts";

/** The dimensions whose values are the desk's own words. */
export const namedDimensions = [...rollupLabels, "tag"] as const;
export type NamedDimension = (typeof namedDimensions)[number];

export const dimensions = ["total", "status", "priority", ...namedDimensions, "hour"] as const;
export type Dimension = (typeof dimensions)[number];

/** What a missing value is counted as. */
export const unknown = "unknown";

/** The hour of an instant at the very start of a day, which is how a date without a time is stored. */
export const midnight = "midnight";

/** The `day` of the rows that count every ticket, dated or not. */
export const allTime = -1_000_000;

function hourValue(zone: string, instant: number | null): string {
  if (instant === null) return unknown;
  const hour = hourOf(zone, instant);
  return hour === 0 && wallClock(zone, instant) % dayMs === 0 ? midnight : twoDigits(hour);
}

/** What a ticket counts under. `instant` is when the counted event happened, and decides the hour. */
export function valuesOf(dimension: Dimension, ticket: TicketFacts, zone: string, instant: number | null): string[] {
  if (dimension === "total") return [""];
  if (dimension === "hour") return [hourValue(zone, instant)];
  if (dimension !== "tag") return [ticket[dimension] ?? unknown];
  if (ticket.tags.length <= 1) return [ticket.tags[0] ?? unknown];
  return [...new Map(ticket.tags.map((tag) => [foldCase(tag), tag])).values()];
}
