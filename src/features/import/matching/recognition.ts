import type { Desk } from "../../../store/desk/desk.ts";
import { ClueIndex } from "../../../store/import/clue-index.ts";
import type { Known } from "../../../store/import/origins.ts";
import { knownByKeys, ticketsWithoutId } from "../../../store/import/origins.ts";
import { RenamedRows } from "../../../store/import/renamed-rows.ts";
import type { Cursor } from "../cursor.ts";
import { nthKey } from "../held-rows.ts";
import type { Row } from "../read/table.ts";
import { mayRepeat } from "../repeats.ts";
import { Rejection } from "../rows/cells.ts";
import type { RowReader } from "../rows/incoming.ts";
import type { ReadingPlan } from "../rows/plan.ts";
import { isCorrection, likenessOf } from "./likeness.ts";
import { cluesIn, comparedCharacters, tellingIn, type UnknownRow } from "./unknown-rows.ts";

const budget = { rows: 2500, characters: 1_000_000 };
const ticketsPerStep = 2500;

export interface Recognising {
  cursor: Cursor;
  plan: ReadingPlan;
  reader: RowReader;
  /** Readers under the column choices that earlier imports made. */
  formerReaders: RowReader[];
  repeats?: Uint8Array;
  /** The user named the source, so the tickets of others are not looked at. */
  named: boolean;
}

function unlessRejected<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Rejection) return undefined;
    throw error;
  }
}

function numbered(counts: Map<string, number>, key: string): string {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return nthKey(key, count);
}

/**
 * Finds the tickets of rows without an id whose keys have changed, because other columns were chosen or a cell was
 * corrected. It reads the file, and then the imported tickets that no row stands for. Like a survey, it lives in memory
 * and starts again after a crash.
 */
export class Recognition {
  readonly #given: Recognising;
  readonly #renamed: RenamedRows;
  readonly #unknown: ClueIndex<UnknownRow>;
  /** The tickets that a row stands for. */
  readonly #taken = new Set<number>();
  readonly #counts = new Map<string, number>();
  readonly #formerCounts = new Map<RowReader, Map<string, number>>();
  #recognised = 0;
  #position = 0;
  /** The last ticket that was looked at, once the file has been read. */
  #after?: number;

  constructor(storage: DurableObjectStorage, given: Recognising) {
    this.#given = given;
    this.#renamed = new RenamedRows(storage);
    this.#renamed.clear();
    this.#unknown = new ClueIndex(storage, ({ facts }) => cluesIn(facts));
  }

  /** Works for a step's length. Gives true at the end. */
  async advance(desk: Desk): Promise<boolean> {
    if (this.#after !== undefined) return this.#compareTickets(desk, this.#after);
    const { rows, last } = await this.#given.cursor.rowsAt(this.#position, budget);
    this.#position += rows.length;
    await this.#lookUpRows(desk, rows);
    if (last) this.#after = 0;
    return last && this.#unknown.count === 0;
  }

  /** The only source whose tickets count, if the user named it. */
  get #onlySource(): string | undefined {
    return this.#given.named ? this.#given.plan.source : undefined;
  }

  async #lookUp(desk: Desk, keys: readonly string[]): Promise<Map<string, Known[]>> {
    if (keys.length === 0) return new Map();
    const found = await desk.read(...knownByKeys(keys, this.#given.plan.source, this.#onlySource));
    return Map.groupBy(found.flat(), ({ key }) => key);
  }

  /** Gives a row the first of some tickets that no other row stands for, if there is one. */
  #take({ key, line }: UnknownRow, tickets: readonly Known[], certainty: "recorded" | "surely"): boolean {
    const free = tickets.find(({ ticket_id }) => ticket_id === null || !this.#taken.has(ticket_id));
    if (!free) return false;
    if (free.ticket_id !== null) this.#taken.add(free.ticket_id);
    this.#renamed.put({ key, line, source_id: free.source_id, ticket_id: free.ticket_id, certainty });
    return true;
  }

  async #lookUpRows(desk: Desk, rows: readonly Row[]): Promise<void> {
    const { reader, formerReaders, repeats } = this.#given;
    const sought = rows.flatMap((row) => {
      const ticket = unlessRejected(() => reader.read(row));
      if (!ticket || ticket.hasId) return [];
      const key = mayRepeat(repeats, ticket.key) ? numbered(this.#counts, ticket.key) : ticket.key;
      return { row, key, line: row.line, facts: tellingIn(ticket.facts) };
    });
    const keys = sought.map(({ key }) => key);
    const known = await this.#lookUp(desk, keys);
    const isExact = ({ key, source_id }: Known): boolean => key === source_id;
    const exact = [...known.values()].flat().flatMap((one) => (isExact(one) && one.ticket_id) || []);
    this.#renamed.release(exact);
    for (const id of exact) this.#taken.add(id);
    let left = sought.filter((one) => {
      const tickets = known.get(one.key) ?? [];
      return !tickets.some(isExact) && !this.#take(one, tickets, "recorded");
    });
    for (const former of formerReaders) {
      const counts = this.#formerCounts.getOrInsertComputed(former, () => new Map());
      const formerKeys = left.map(({ row }) => numbered(counts, unlessRejected(() => former.identify(row))?.key ?? ""));
      const formerly = await this.#lookUp(desk, formerKeys);
      const current = (index: number) => formerly.get(formerKeys[index] ?? "")?.filter((one) => !one.superseded) ?? [];
      left = left.filter((one, index) => !this.#take(one, current(index), "surely"));
    }
    this.#recognised += sought.length - left.length;
    this.#unknown.add(left.map(({ key, line, facts }) => ({ key, line, facts })));
  }

  async #compareTickets(desk: Desk, after: number): Promise<boolean> {
    const { source, time_zone } = this.#given.plan;
    const [tickets] = await desk.read(ticketsWithoutId(after, this.#onlySource, comparedCharacters, ticketsPerStep));
    for (const ticket of tickets.filter(({ ticket_id }) => !this.#taken.has(ticket_id))) {
      const { ticket_id, source_id } = ticket;
      const isOurs = ticket.source === source;
      const sameSheet = isOurs && this.#recognised >= this.#unknown.count;
      const facts = tellingIn(ticket);
      const judged = Map.groupBy(this.#unknown.like(cluesIn(facts)), (row) =>
        isCorrection(likenessOf(row.facts, facts, time_zone), sameSheet),
      );
      const [sure] = judged.get("surely") ?? [];
      const row = sure ?? judged.get("perhaps")?.find(({ key }) => isOurs && !this.#renamed.has(key));
      if (sure) this.#unknown.remove(sure);
      if (row)
        this.#renamed.put({
          key: row.key,
          line: row.line,
          source_id,
          ticket_id,
          certainty: sure ? "surely" : "perhaps",
        });
    }
    this.#after = tickets.at(-1)?.ticket_id;
    return tickets.length < ticketsPerStep;
  }
}
