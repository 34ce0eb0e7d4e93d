import type { SQL } from "drizzle-orm";
import { listOf } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";

export const maxMessages = 20;

/** A longer message is read only when it is the newest of a page, as a page travels in one value of at most 2 MB. */
const maxSharingBytes = 15_000;

/** Why a reply that was written at this desk did not reach its customer, or null. Of an imported one, nothing is known. */
const notMailed = sql`iif(kind = 'reply' and (select action from changes where id = message.change_id) = 'reply',
  (select case when count(*) = 0 then 'not_sent' when state = 'failed' then 'failed' when payload ->> 'to_file' then 'local_file' end
    from outbox where ticket_id = message.ticket_id and change_id = message.change_id and event = 'reply'), null)`;

/** A JSON array of the newest messages that meet a condition, from the one at a place on. */
export function newestMessages(condition: SQL, newest: number | undefined): SQL {
  const older = newest === undefined ? undefined : sql`and id <= ${newest}`;
  const first = sql`(select max(id) from messages where ${condition} ${older})`;
  return sql`(select json_group_array(json_object('id', id, 'ticket_id', ticket_id, 'kind', kind, 'author', author,
      'created_at', created_at, 'sender', sender, 'verified', verified, 'folded', quotation is not null, 'not_mailed', ${notMailed},
      'body', iif(octet_length(body) <= ${sql.raw(`${maxSharingBytes}`)} or id = ${first}, body, null)))
    from (select * from messages where ${condition} ${older} order by id desc limit ${maxMessages + 1}) as message)`;
}

export function quotationsOf(ids: readonly number[]): SQL<{ id: number; quotation: string }> {
  return sql`select id, quotation from messages where id in ${listOf(ids)} and quotation is not null`;
}
