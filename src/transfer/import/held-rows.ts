import { inOrder } from "./conversation.ts";
import type { Budget } from "./cursor.ts";
import type { Incoming } from "./incoming.ts";
import type { RejectedRow } from "./report.ts";

/** The last held row that has been dealt with, and how many rows had its key. */
export interface HeldPlace {
  key: string;
  line: number;
  count: number;
}

export interface HeldBatch {
  tickets: Incoming[];
  rejected: RejectedRow[];
  /** Rows that were folded into an earlier one. */
  repeated: number;
  place: HeldPlace;
  last: boolean;
}

const maxTicketCharacters = 4_000_000;

const differ = (one: unknown, other: unknown): boolean => Boolean(one && other && one !== other);

/** Later rows are later news: they replace what they fill in, and add their messages. */
function fold(ticket: Incoming, { facts, messages }: Incoming): void {
  const filled = Object.entries(facts).filter(([, value]) => value !== null && String(value) !== "");
  const created_at = ticket.facts.created_at ?? facts.created_at;
  Object.assign(
    ticket.facts,
    Object.fromEntries(filled),
    created_at && { created_at: Math.min(created_at, facts.created_at ?? created_at) },
  );
  const known = new Set(ticket.messages.map((message) => JSON.stringify(message)));
  const all = [...ticket.messages, ...messages.filter((message) => !known.has(JSON.stringify(message)))];
  ticket.messages = all.some(({ place }) => place) ? all : inOrder(all);
}

function isAnotherTicket({ facts: one }: Incoming, { facts: other }: Incoming): boolean {
  const text = "subject" in one ? "subject" : "description";
  return differ(one.created_at, other.created_at) && differ(one[text], other[text]);
}

/**
 * Rows that have to wait for the end of the file: those whose key may come again, and those merged into a ticket that
 * may come later. They are kept in the job's own storage, so memory stays flat however many there are.
 */
export class HeldRows {
  readonly #sql: SqlStorage;

  constructor(storage: DurableObjectStorage) {
    this.#sql = storage.sql;
    this.#sql.exec("create table if not exists held (key, line, json, primary key (key, line)) without rowid");
  }

  hold(ticket: Incoming): void {
    const key = `${ticket.survivor ? 2 : 1}${ticket.key}`;
    this.#sql.exec("insert or ignore into held values (?, ?, ?)", key, ticket.line, JSON.stringify(ticket));
  }

  /** The next tickets. Rows with one id make one ticket; equal rows without an id are as many tickets. */
  after(start: HeldPlace, budget: Budget): HeldBatch {
    const batch: HeldBatch = { tickets: [], rejected: [], repeated: 0, place: start, last: true };
    let [characters, ofTicket] = [0, 0];
    const rows = this.#sql.exec<{ key: string; line: number; json: string }>(
      "select * from held where (key, line) > (?, ?) order by key, line",
      start.key,
      start.line,
    );
    for (const { key, line, json } of rows) {
      const row: Incoming = JSON.parse(json);
      const count = key === batch.place.key ? batch.place.count + 1 : 1;
      const earlier = count > 1 && row.hasId ? batch.tickets.at(-1) : undefined;
      if (!earlier && (batch.tickets.length >= budget.rows || characters >= budget.characters)) {
        return { ...batch, last: false };
      }
      batch.place = { key, line, count };
      characters += json.length;
      ofTicket = earlier ? ofTicket + json.length : json.length;
      const reject = (why: string) =>
        batch.rejected.push({ line, reason: `Its id is on line ${earlier?.line} too, ${why}.` });
      if (!earlier) batch.tickets.push(count > 1 ? { ...row, key: `${row.key}.${count}` } : row);
      else if (isAnotherTicket(earlier, row)) reject("for a ticket with other text and another creation time");
      else if (ofTicket > maxTicketCharacters) reject("and on more rows than one ticket can have");
      else {
        fold(earlier, row);
        batch.repeated++;
      }
    }
    return batch;
  }
}
