import type { TicketFacts } from "../db/schema/tickets.ts";
import { hourOf, twoDigits } from "../time/zone.ts";

/** The dimensions whose values are the desk's own words. */
export const namedDimensions = ["issue_type", "assignee", "channel", "product", "carrier", "tag"] as const;
export type NamedDimension = (typeof namedDimensions)[number];

export const dimensions = ["total", "status", "priority", ...namedDimensions, "hour"] as const;
export type Dimension = (typeof dimensions)[number];

/** What a missing value is counted as. */
export const unknown = "unknown";

/** The `day` of the rows that count every ticket, dated or not. */
export const allTime = -1_000_000;

/** SQLite's `nocase`, which folds ASCII alone. */
export function foldCase(value: string): string {
  return value.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
}

/** What a ticket counts under. `instant` is when the counted event happened, and decides the hour. */
export function valuesOf(dimension: Dimension, ticket: TicketFacts, zone: string, instant: number | null): string[] {
  if (dimension === "total") return [""];
  if (dimension === "hour") return [instant === null ? unknown : twoDigits(hourOf(zone, instant))];
  if (dimension !== "tag") return [ticket[dimension] ?? unknown];
  if (ticket.tags.length <= 1) return [ticket.tags[0] ?? unknown];
  return [...new Map(ticket.tags.map((tag) => [foldCase(tag), tag])).values()];
}
