import type { SQL } from "drizzle-orm";
import { listOf } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";

export const maxNamed = 20;

/** D1 nests an expression 100 deep at most. */
const maxLetters = 50;

/** The ids of a person's tickets. A merged ticket is its survivor's customer's, whatever name it bears. */
export function ticketsOf(keys: readonly string[]): SQL {
  const unmerged = sql`select id from tickets as named where customer_key in ${listOf(keys)}
    and not exists (select 1 from tickets where id = named.merged_into)`;
  return sql`${unmerged} union select id from tickets where merged_into in (${unmerged})`;
}

/** Some text with the letters of `keys` in lower case. SQLite itself knows the case of ASCII letters only. */
export function withLettersOf(keys: readonly string[], text: string): SQL {
  const letters = [...new Set(keys.join("").match(/(?![a-zßı])\p{Changes_When_Uppercased}/gu))].slice(0, maxLetters);
  const char = (letter: string): string => `char(${[...letter].map((one) => one.codePointAt(0))})`;
  return sql.raw(letters.reduce((inner, one) => `replace(${inner}, ${char(one.toUpperCase())}, ${char(one)})`, text));
}

/** The addresses of the tickets that bear a name. `key` is the name as `customerKey` gives it. */
export function addressesNamed(customer: string, key: string): SQL<{ key: string }> {
  return sql`select distinct customer_key as key from tickets
      where (customer_name = ${customer} or ${withLettersOf([key], "customer_name")} = ${key} collate nocase)
        and customer_email is not null limit ${maxNamed}`;
}

export function anyTicketOf(key: string): SQL {
  return sql`${ticketsOf([key])} limit 1`;
}

/** One row of JSON: what erasing a person would remove. */
export function personSummary(keys: readonly string[]): SQL<{ json: string }> {
  return sql`
    with theirs as materialized (select id, ticket_no, customer_name, message_count from tickets where id in (${ticketsOf(keys)}))
    select json_object('tickets', count(*), 'messages', coalesce(sum(message_count), 0),
      'names', json((select json_group_array(name) from
        (select distinct customer_name as name from theirs where name is not null limit ${maxNamed}))),
      'ticket_nos', json((select json_group_array(ticket_no) from (select ticket_no from theirs limit ${maxNamed}))),
      'attachments', (select count(*) from attachments where ticket_id in (select id from theirs)),
      'namesakes', (select count(*) from tickets where customer_name is not null
        and customer_name in (select customer_name from theirs) and id not in (select id from theirs))) as json
    from theirs`;
}
