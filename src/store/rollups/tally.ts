import type { Counter } from "../../model/rollups/counters.ts";
import { counterNames, occasionsOf } from "../../model/rollups/counters.ts";
import { allTime, type Dimension, dimensions, valuesOf } from "../../model/rollups/dimensions.ts";
import { bucketOf, Histogram } from "../../model/rollups/histogram.ts";
import { type Measure, measures } from "../../model/tickets/clocks.ts";
import type { TicketDerived, TicketFacts } from "../../model/tickets/ticket.ts";
import { dayOf } from "../../model/time/zone.ts";
import type { Generation } from "../desk/state.ts";

export const cellKey = ["generation", "dimension", "day", "value"] as const;
export const placeOf = (counter: Counter): number => counterNames.indexOf(counter);
const noCounts = counterNames.map(() => 0);

/** How long one clock of one ticket ran. All the cells that count the ticket share it. */
interface Duration {
  measure: Measure;
  sign: 1 | -1;
  calendar: number;
  calendarBucket: number;
  business: number;
  businessBucket: number;
}

export interface Cell {
  dimension: Dimension;
  day: number;
  value: string;
  /** In the order of `counterNames`. */
  counts: number[];
  durations: Duration[];
}

/** A day's durations for one product hardly share a bucket, so storing them would cost as much as the tickets. */
export function hasHistograms(dimension: Dimension, daily: boolean): boolean {
  return dimension === "total" || !daily;
}

/** A cell's durations, for each measure that it has any of. */
export function histogramsOf({ durations }: Cell): { measure: Measure; calendar: Histogram; business: Histogram }[] {
  const histograms = [];
  for (const measure of measures) {
    const own = durations.filter((duration) => duration.measure === measure);
    if (own.length === 0) continue;
    const [calendar, business] = [new Histogram(), new Histogram()];
    for (const one of own) {
      calendar.add(one.calendarBucket, one.sign, one.sign * one.calendar);
      business.add(one.businessBucket, one.sign, one.sign * one.business);
    }
    histograms.push({ measure, calendar, business });
  }
  return histograms;
}

function durationOf(measure: Measure, derived: TicketDerived, sign: 1 | -1): Duration | undefined {
  const isReply = measure === "first_reply";
  const calendar = isReply ? derived.first_reply_seconds : derived.resolution_seconds;
  const business = isReply ? derived.first_reply_business_seconds : derived.resolution_business_seconds;
  if (calendar === null || business === null) return undefined;
  return { measure, sign, calendar, calendarBucket: bucketOf(calendar), business, businessBucket: bucketOf(business) };
}

/**
 * What some tickets contribute to one generation of rollups. It is no class: V8 drops the compiled code of a class that
 * has no instance left, which would be after most steps of an import.
 */
export interface Tally {
  target: Generation;
  cells: Cell[];
  /** For each dimension, its cells by value and day. */
  index: { dimension: Dimension; values: Map<string, Map<number, Cell>> }[];
}

export function newTally(target: Generation): Tally {
  return { target, cells: [], index: dimensions.map((dimension) => ({ dimension, values: new Map() })) };
}

function newCell(tally: Tally, dimension: Dimension, value: string, day: number): Cell {
  const cell: Cell = { dimension, day, value, counts: noCounts.slice(), durations: [] };
  tally.cells.push(cell);
  return cell;
}

function kept<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): Value {
  map.set(key, value);
  return value;
}

/** Counts a ticket in (1) or out (-1). `derived` must come from the target's settings. */
export function countTicket(tally: Tally, ticket: TicketFacts, derived: TicketDerived, sign: 1 | -1): void {
  const zone = tally.target.settings.time_zone;
  for (const { at, counters, measure } of occasionsOf(ticket, derived)) {
    const days = at === null ? [allTime] : [allTime, dayOf(zone, at)];
    const duration = measure && durationOf(measure, derived, sign);
    const places = counters.map(placeOf);
    for (const { dimension, values } of tally.index) {
      for (const value of valuesOf(dimension, ticket, zone, at)) {
        const cells = values.get(value) ?? kept(values, value, new Map<number, Cell>());
        for (const day of days) {
          const { counts, durations } = cells.get(day) ?? kept(cells, day, newCell(tally, dimension, value, day));
          for (const place of places) counts[place] = (counts[place] ?? 0) + sign;
          if (duration && hasHistograms(dimension, day !== allTime)) durations.push(duration);
        }
      }
    }
  }
}
