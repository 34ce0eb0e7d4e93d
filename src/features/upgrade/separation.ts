import { customerKey } from "../../model/tickets/derived.ts";
import { hasOneCustomer } from "../../model/tickets/merge-rules.ts";
import { withMessage, withStatus } from "../../model/tickets/rules.ts";
import type { TicketFacts } from "../../model/tickets/ticket.ts";
import { isFinished } from "../../model/wording/vocabulary.ts";
import type { PlacedMessage } from "../../store/upgrade/shared-tickets.ts";
import { sortRatings } from "./shared-ratings.ts";
import { justBefore, type SharedTicket, type TicketWithPast } from "./shared-tickets.ts";

/** What parting a host from other customers' tickets comes to. */
export interface Separation {
  /** The tickets that change, the host first, each as it ends up. */
  tickets: { before: TicketWithPast; after: TicketFacts }[];
  /** The changes whose message, mail, files and delivery go from the host to another ticket. */
  moves: Map<number, number>;
  /** Every message, on the ticket where it ends up. */
  messages: PlacedMessage[];
  /** Queued replies that may have been written for another customer. */
  heldDeliveries: string[];
  /** Other customers' values, which the host's history must not keep. */
  othersValues: [field: keyof TicketFacts, value: string][];
  hasUnknownRatings: boolean;
}

const orderFields = ["order_no", "product", "carrier"] as const;

/** Mail to li+shop@example.com is answered from li@example.com. */
const mailbox = (address: string | null): string => customerKey(address ?? "").replace(/\+[^@]*/, "");

/**
 * The ticket that each of those merged into the host stays with: the earliest of its survivors that has its customer,
 * or else itself.
 */
function homesOf({ host, guests }: SharedTicket): Map<number, number> {
  const members = new Map(guests.filter(({ merged_into }) => merged_into === host.id).map((one) => [one.id, one]));
  const homeOf = (ticket: TicketWithPast, passed: readonly number[]): TicketWithPast => {
    const homes = ticket.past.flatMap(({ merged_into, stands }) => {
      const survivor = stands && merged_into !== null && !passed.includes(merged_into) && members.get(merged_into);
      return survivor && hasOneCustomer(survivor, [ticket]) ? homeOf(survivor, [...passed, survivor.id]) : [];
    });
    return [...homes.slice(0, 1), host].find((home) => hasOneCustomer(home, [ticket])) ?? ticket;
  };
  return new Map(members.values().map((member) => [member.id, homeOf(member, [member.id]).id]));
}

/** The guest whose customer has an address, or once had it, unless it is the host's customer's. */
function ownerOf(address: string, changeId: number, host: TicketWithPast, strangers: readonly TicketWithPast[]) {
  const joined = strangers.filter(({ past }) =>
    past.some(({ merged_into, change_id }) => merged_into === host.id && change_id < changeId),
  );
  const owner =
    [host, ...joined].find(({ customer_key }) => customer_key === address) ??
    [host, ...joined].find(({ customer_email }) => mailbox(customer_email) === mailbox(address)) ??
    joined.find(({ past }) => past.some(({ customer_email }) => mailbox(customer_email) === mailbox(address)));
  return owner === host ? undefined : owner;
}

/** When the oldest of a customer's messages came that no reply follows. */
function unansweredSince(ticketId: number, messages: readonly PlacedMessage[], after = -Infinity): number | undefined {
  const own = messages.filter(({ ticket_id }) => ticket_id === ticketId);
  const unanswered = own.slice(own.findLastIndex(({ kind }) => kind === "reply") + 1);
  return unanswered.flatMap(({ kind, created_at }) =>
    kind === "customer" && created_at !== null && created_at > after ? created_at : [],
  )[0];
}

/** A ticket that is on its own again is open if its customer waits. It stays closed if the host's matter has ended. */
function guestAfter(guest: TicketWithPast, home: number | undefined, { host, messages }: SharedTicket): TicketFacts {
  if (home !== undefined && home !== guest.id) return { ...guest, merged_into: home };
  if (home === undefined && guest.merged_into !== null) return guest;
  const lastAlone = guest.past.findLastIndex(({ merged_into }) => merged_into === null);
  const alone: TicketFacts = { ...guest, merged_into: null, status: guest.past[lastAlone]?.status ?? guest.status };
  const finishedAt = isFinished(alone.status) ? alone.resolved_at : null;
  const endedWithHost = home !== undefined && isFinished(host.status) && !isFinished(alone.status);
  const mergedAt = guest.past[lastAlone + 1]?.at;
  const wroteAt = unansweredSince(guest.id, messages, (finishedAt ?? (mergedAt && mergedAt - 1)) || undefined);
  if (wroteAt !== undefined) return withMessage(alone, "customer", wroteAt);
  return endedWithHost ? { ...alone, status: guest.status } : alone;
}

/** What the host took over from other customers' tickets when they were merged into it. */
function inherited(host: TicketWithPast, strangers: readonly TicketWithPast[]) {
  return host.past.flatMap((merged) =>
    orderFields.flatMap((field): [[typeof field, string]] | [] => {
      const value = merged[field];
      const isNew = merged.action === "merge" && justBefore(host, merged.change_id)?.[field] === null;
      const isTheirs = strangers.some((guest) => justBefore(guest, merged.change_id)?.[field] === value);
      return value !== null && isNew && isTheirs ? [[field, value]] : [];
    }),
  );
}

/** The host waits for an answer only since its own customer wrote. */
function hostWaitingSince(host: TicketWithPast, messages: readonly PlacedMessage[]): number | null {
  if (host.waiting_since === null) return null;
  if (host.first_reply_at === null) return host.created_at ?? host.waiting_since;
  return unansweredSince(host.id, messages) ?? null;
}

/** Undefined if the host holds nothing of another customer's. */
export function planSeparation(shared: SharedTicket, now: number): Separation | undefined {
  const { host, guests, mails, deliveries } = shared;
  const homes = homesOf(shared);
  const strangers = guests.filter((guest) =>
    homes.has(guest.id) ? homes.get(guest.id) !== host.id : !hasOneCustomer(host, [guest]),
  );
  const letters = [...mails.map((mail) => ({ ...mail, recipient: mail.sender })), ...deliveries];
  const moves = new Map(
    letters.flatMap(({ recipient, change_id }) => {
      const owner = ownerOf(recipient, change_id, host, strangers);
      return owner ? [[change_id, homes.get(owner.id) ?? owner.id] as const] : [];
    }),
  );
  const messages = shared.messages.map((message) => {
    const target = message.ticket_id === host.id && moves.get(message.change_id);
    return target ? { ...message, ticket_id: target } : message;
  });
  // A reply to any of the numbers was addressed to the host's customer, and the log does not say which was used.
  const heldDeliveries = deliveries
    .filter(({ state, event, change_id }) => state === "queued" && event === "reply" && !moves.has(change_id))
    .filter(({ change_id }) => strangers.some((guest) => justBefore(guest, change_id)?.merged_into === host.id))
    .map(({ id }) => id);
  const ratings = sortRatings(host, strangers);
  const taken = inherited(host, strangers);
  const receivers = new Set([...moves.values(), ...ratings.byTicket.keys()]);
  const parted = strangers.filter(({ id }) => homes.has(id) || receivers.has(id));
  if (parted.length + heldDeliveries.length + taken.length + ratings.byTicket.size === 0) return undefined;

  const hostAfter: TicketFacts = { ...host, waiting_since: hostWaitingSince(host, messages) };
  for (const [field, value] of taken) if (host[field] === value) hostAfter[field] = null;
  const needsReply = heldDeliveries.length > 0 && host.merged_into === null;
  const tickets = [
    { before: host, after: needsReply ? withStatus(hostAfter, "open", now) : hostAfter },
    ...parted.map((before) => ({ before, after: guestAfter(before, homes.get(before.id), { ...shared, messages }) })),
  ].map(({ before, after }) => ({ before, after: { ...after, ...ratings.byTicket.get(before.id) } }));
  const comments = ratings.othersComments.map((comment): ["satisfaction_comment", string] => [
    "satisfaction_comment",
    comment,
  ]);
  const othersValues = [...taken, ...comments];
  return { tickets, moves, messages, heldDeliveries, othersValues, hasUnknownRatings: ratings.someUnknown };
}
