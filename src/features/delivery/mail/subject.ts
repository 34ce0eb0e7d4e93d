import type { LoggedEdit } from "../../../store/mail/outgoing.ts";

type Field = "subject" | "customer_email";

const valueIn = (json: string | null, field: Field): string | null | undefined => JSON.parse(json ?? "{}")[field];

const setting = (field: Field, history: readonly LoggedEdit[]): LoggedEdit[] =>
  history.filter(({ after }) => valueIn(after, field) !== undefined);

/** What a ticket was created with. */
function original(field: Field, history: readonly LoggedEdit[]): string | null {
  const [first] = setting(field, history);
  return (first ? valueIn(first.before, field) : history[0]?.[field]) ?? null;
}

function openedByMailOf(recipient: string, history: readonly LoggedEdit[]): boolean {
  return Boolean(history[0]?.mailed) && original("customer_email", history)?.trim().toLowerCase() === recipient;
}

/**
 * The subject that a mail may go under: the latest that somebody who may reply gave the ticket, or else the one of the
 * recipient's own mail. Any other would let a caller without the `reply` scope write to customers.
 */
export function subjectForMail(ticketId: number, recipient: string, history: readonly LoggedEdit[]): string | null {
  const byTicket = Map.groupBy(history, ({ ticket_id }) => ticket_id);
  const own = byTicket.get(ticketId) ?? [];
  const edited = setting("subject", own).findLast(({ trusted }) => trusted);
  if (edited) return valueIn(edited.after, "subject") ?? null;
  const [opening] = own;
  const readdressedInTrust = opening?.mailed && setting("customer_email", own).at(-1)?.trusted;
  if (opening?.before === null && (opening.trusted || readdressedInTrust)) return original("subject", own);
  const mail = [own, ...byTicket.values()].find((each) => openedByMailOf(recipient, each));
  return mail ? original("subject", mail) : null;
}
