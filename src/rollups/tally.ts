import { type Counter, rollups } from "../db/schema/rollups.ts";
import type { TicketDerived, TicketFacts } from "../db/schema/tickets.ts";
import { columnNames } from "../db/sql.ts";
import type { Generation } from "../desk/state.ts";
import { dayOf } from "../time/zone.ts";
import { type Measure, measures } from "./clocks.ts";
import { occasionsOf } from "./counters.ts";
import { allTime, type Dimension, dimensions, valuesOf } from "./dimensions.ts";
import { bucketOf, Histogram } from "./histogram.ts";

export const cellKey = ["generation", "dimension", "day", "value"];
export const counterNames = columnNames(rollups).filter((name): name is Counter => !cellKey.includes(name));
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
  return measures
    .filter((measure) => durations.some((duration) => duration.measure === measure))
    .map((measure) => {
      const [calendar, business] = [new Histogram(), new Histogram()];
      for (const one of durations) {
        if (one.measure !== measure) continue;
        calendar.add(one.calendarBucket, one.sign, one.sign * one.calendar);
        business.add(one.businessBucket, one.sign, one.sign * one.business);
      }
      return { measure, calendar, business };
    });
}

function durationOf(measure: Measure, derived: TicketDerived, sign: 1 | -1): Duration | undefined {
  const isReply = measure === "first_reply";
  const calendar = isReply ? derived.first_reply_seconds : derived.resolution_seconds;
  const business = isReply ? derived.first_reply_business_seconds : derived.resolution_business_seconds;
  if (calendar === null || business === null) return undefined;
  return { measure, sign, calendar, calendarBucket: bucketOf(calendar), business, businessBucket: bucketOf(business) };
}

/** Adds up what some tickets contribute to one generation of rollups. */
export class Tally {
  readonly target: Generation;
  readonly cells: Cell[] = [];
  /** For each dimension, its cells by value and day. */
  readonly #index = dimensions.map((dimension) => ({ dimension, values: new Map<string, Map<number, Cell>>() }));

  constructor(target: Generation) {
    this.target = target;
  }

  /** Counts a ticket in (1) or out (-1). `derived` must come from the target's settings. */
  count(ticket: TicketFacts, derived: TicketDerived, sign: 1 | -1): void {
    const zone = this.target.settings.time_zone;
    for (const { at, counters, measure } of occasionsOf(ticket, derived)) {
      const days = at === null ? [allTime] : [allTime, dayOf(zone, at)];
      const duration = durationOf(measure, derived, sign);
      const places = counters.map(placeOf);
      for (const { dimension, values } of this.#index) {
        for (const value of valuesOf(dimension, ticket, zone, at)) {
          let cells = values.get(value);
          if (!cells) {
            cells = new Map();
            values.set(value, cells);
          }
          for (const day of days) {
            const { counts, durations } = cells.get(day) ?? this.#newCell(cells, dimension, value, day);
            for (const place of places) counts[place] = (counts[place] ?? 0) + sign;
            if (duration && hasHistograms(dimension, day !== allTime)) durations.push(duration);
          }
        }
      }
    }
  }

  #newCell(days: Map<number, Cell>, dimension: Dimension, value: string, day: number): Cell {
    const cell: Cell = { dimension, day, value, counts: noCounts.slice(), durations: [] };
    days.set(day, cell);
    this.cells.push(cell);
    return cell;
  }
}
