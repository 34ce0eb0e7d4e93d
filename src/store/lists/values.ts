import type { SQL } from "drizzle-orm";
import type { NamedDimension } from "../../model/rollups/dimensions.ts";
import { allTime, unknown } from "../../model/rollups/dimensions.ts";
import { customerKey } from "../../model/tickets/derived.ts";
import type { Desk } from "../desk/desk.ts";
import { cellsOf } from "../rollups/queries.ts";
import { tickets } from "../schema/tickets.ts";
import { startsWith } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";

/** The ticket numbers that start with a prefix. Without one, those of the newest tickets. */
export function numbersFrom(prefix: string): SQL<{ ticket_no: string }> {
  const which = prefix
    ? sql`where ${startsWith(tickets.ticket_no, prefix)} order by ticket_no`
    : sql`order by position desc`;
  return sql`select ticket_no from tickets ${which} limit ${maxValues}`;
}

/** Steps from one customer to the next, rather than through all the tickets of each. */
export function customerKeysFrom(typed: string): SQL<{ key: string }> {
  return sql`with recursive found(key) as (
    select min(customer_key) from tickets where customer_key >= ${customerKey(typed)}
    union all select (select min(customer_key) from tickets where customer_key > key) from found
    where key is not null limit ${maxValues}) select key from found where ${startsWith(sql`found.key`, customerKey(typed))}`;
}

const maxValues = 20;

const maxSuggested = 50;

const maxWeighed = 200;

/** The commonest values of all time or, on a desk with more of them than a page should read, of the latest days. */
export function usual(desk: Desk, dimension: NamedDimension): SQL<{ value: string }> {
  const tooMany = sql`select 1 from rollups where ${cellsOf(desk, dimension, undefined)} limit 1 offset ${maxWeighed}`;
  return sql`select value from (select value, created from rollups
      where generation = ${desk.state.generation} and dimension = ${dimension}
      and day <= iif((${tooMany}), ${-allTime}, ${allTime}) order by day desc limit ${maxWeighed})
    where created > 0 and value != ${unknown} group by value order by sum(created) desc, value limit ${maxSuggested}`;
}
