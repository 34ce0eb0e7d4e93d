import { erasedMark } from "../../model/erasure/mark.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { rewriteMessages, strayMail } from "../../store/erasure/mail.ts";
import { ticketFrom } from "../../store/tickets/load.ts";
import { withoutQuotesOf } from "../inbox/quotes.ts";
import type { Progress } from "./state.ts";

const rowsPerStep = 20_000;

/**
 * Removes the next of what mail has left of a person on tickets that stay, as when they answered from Cc or the
 * ticket's address was changed: their mails with their words and files, and deliveries to them.
 */
export async function nextStrayMail(desk: Desk, keys: readonly string[], after: number): Promise<Progress> {
  const end = after + rowsPerStep;
  const { mails, written, answers, opened, more, removal } = await strayMail(desk, keys, after, end);
  const theirWords = [...written, ...opened.map(({ id, description }) => ({ ticket_id: id, body: description ?? "" }))];
  const wordsByTicket = Map.groupBy(theirWords, ({ ticket_id }) => ticket_id);
  const quoting = answers.flatMap((answer) => {
    const quotable = wordsByTicket.get(answer.ticket_id)?.map(({ body }) => body) ?? [];
    const body = withoutQuotesOf(answer.body, quotable, erasedMark);
    return body === answer.body ? [] : { ...answer, body };
  });
  const rewritten = [...written.map((message) => ({ ...message, body: erasedMark })), ...quoting];
  const work = [...rewriteMessages(rewritten), ...removal];
  const edits = opened.map(ticketFrom).map((before) => ({
    id: before.id,
    before,
    after: { ...before, subject: erasedMark, description: erasedMark },
  }));
  return { edits, work, found: mails.length, through: more ? end : undefined };
}
