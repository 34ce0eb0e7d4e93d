import type { SQL } from "drizzle-orm";
import { erasedMark } from "../../model/erasure/mark.ts";
import type { Desk } from "../desk/desk.ts";
import { filesOfMails } from "../files/attachments.ts";
import { messageRow, putRows } from "../search/ticket-index.ts";
import { jsonChunks, listOf } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import type { StoredTicket } from "../tickets/load.ts";

/** Deletes the copies as they came of some mails. Their messages and files stay, and so does their place in a thread. */
function dropCopies(mailIds: SQL): SQL[] {
  return [
    sql`update attachments set ticket_id = null, name = '' where id in ${mailIds}`,
    sql`update mails set mentions = '' where id in ${mailIds}`,
  ];
}

/** The mails in a range of rows that may name some addresses, given by their cores, or were never searched. */
export function mailsNaming(
  addressCores: readonly string[],
  after: number,
  end: number,
  limit: number,
): SQL<{ place: number; id: string; mentions: string | null; key: string | null }> {
  const cores = listOf(addressCores);
  return sql`
      select mails.rowid as place, id, mentions, key from mails left join attachments using (id)
      where mails.rowid > ${after} and mails.rowid <= ${end} and (mentions is null
        or exists (select 1 from ${cores} where instr(lower(mentions), value) or instr(addresses, value)))
      order by mails.rowid limit ${limit}`;
}

export function anyMailAfter(end: number): SQL<object> {
  return sql`select 1 from mails where rowid > ${end} limit 1`;
}

/** Each of `opened` is a mail's id and what its copy mentions. */
export function storeMentions(opened: readonly unknown[]): SQL[] {
  return jsonChunks(opened).map(
    (json) => sql`update mails set mentions = value ->> 1 from json_each(${json}) where mails.id = value ->> 0`,
  );
}

/** Deletes the copies of the mails that name a person, and unlists the person on those among `seen` that have none. */
export function dropNamingCopies(
  addressCores: readonly string[],
  naming: readonly string[],
  seen: readonly string[],
): SQL[] {
  return [
    sql`update mails set addresses = (select json_group_array(listed.value) from json_each(addresses) as listed
      where not exists (select 1 from ${listOf(addressCores)} as core where instr(listed.value, core.value)))
      where id in ${listOf(naming)} or id in ${listOf(seen)} and mentions = ''`,
    ...dropCopies(listOf(naming)),
  ];
}

export type IndexedMessage = { id: number; ticket_id: number; slot: number; body: string };

/** What mail from or to a person has left in a range of rows, with the statements that remove it. */
export async function strayMail(desk: Desk, keys: readonly string[], after: number, end: number) {
  const person = listOf(keys);
  const inRange = (table: string): SQL => sql`${sql.raw(table)}.rowid between ${after + 1} and ${end}`;
  const isTheirs = sql`${inRange("mails")} and mails.sender in ${person}`;
  const theirs = sql`(select ticket_id, change_id from mails where ${isTheirs})`;
  const withSlot = sql`id, ticket_id, body,
    (select count(*) from messages where ticket_id = found.ticket_id and id <= found.id) as slot`;
  const [mails, written, answers, opened, more] = await desk.read(
    sql<{ id: string; ticket_id: number }>`select id, ticket_id from mails where ${isTheirs}`,
    sql<IndexedMessage>`select ${withSlot} from messages as found where (ticket_id, change_id) in ${theirs}`,
    sql<IndexedMessage>`select ${withSlot} from messages as found
      where ticket_id in (select ticket_id from ${theirs}) and kind = 'customer' and sender not in ${person}`,
    sql<StoredTicket>`select * from tickets where id in
      (select ticket_id from change_items where (ticket_id, change_id) in ${theirs} and "before" is null)`,
    sql`select 1 from mails where rowid > ${end} union all select 1 from outbox where rowid > ${end} limit 1`,
  );
  const ticketIds = listOf(mails.map(({ ticket_id }) => ticket_id));
  const withoutOpening = (side: SQL): SQL =>
    sql`${side} = json_replace(${side}, '$.subject', ${erasedMark}, '$.description', ${erasedMark})`;
  const removal = [
    sql`update messages set author = null, sender = null where id in ${listOf(written.map(({ id }) => id))}`,
    sql`update change_items set ${withoutOpening(sql`"before"`)}, ${withoutOpening(sql`"after"`)}
      where ticket_id in ${listOf(opened.map(({ id }) => id))}`,
    // Others' answers may quote their words, and a quotation holds nothing but copies of earlier messages.
    sql`update messages set quotation = null where ticket_id in ${ticketIds}`,
    sql`update attachments set ticket_id = null, name = '' where id in (select id from (${filesOfMails(isTheirs)}))`,
    ...dropCopies(sql`(select later.id from ${theirs} as theirs
      cross join mails as later on later.ticket_id = theirs.ticket_id and later.change_id > theirs.change_id)`),
    sql`delete from mails where id in ${listOf(mails.map(({ id }) => id))}`,
    sql`update mails set opened_by = null where ${inRange("mails")} and opened_by in ${person}`,
    sql`delete from outbox where ${inRange("outbox")} and recipient in ${person}`,
  ];
  return { mails, written, answers, opened, more: more.length > 0, removal };
}

/** Gives messages new bodies, in the search index too. */
export function rewriteMessages(rewritten: readonly IndexedMessage[]): SQL[] {
  return [
    ...jsonChunks(rewritten.map(({ id, body }) => [id, body])).map(
      (json) => sql`update messages set body = value ->> 1 from json_each(${json}) where messages.id = value ->> 0`,
    ),
    ...putRows(rewritten.map((message) => messageRow(message.ticket_id, message.slot, message))),
  ];
}
