import * as z from "zod";
import type { NewMessage } from "../../db/schema/tickets.ts";
import { type MessageKind, messageKinds } from "../../i18n/vocabulary.ts";
import { type Cells, jsonIn } from "./cells.ts";
import { bare } from "./fields.ts";
import { limits } from "./limits.ts";
import { textOfDocument } from "./read/jira-document.ts";
import { messageKeys } from "./vocabulary/columns.ts";
import { yesWords } from "./vocabulary/words.ts";

/** Ticketdesk's export gives a `place` in the conversation to the messages that go on from an earlier row. */
export type IncomingMessage = NewMessage & { place?: number };

const record = z.record(z.string(), z.unknown());

/** The first of some keys that has a value. A nested one stands for its name, or its address. */
function pick(entry: Record<string, unknown>, keys: readonly string[]): string | null {
  for (const key of keys) {
    const value = entry[key];
    const inner = typeof value === "object" ? record.safeParse(value).data : undefined;
    const text = inner ? pick(inner, messageKeys.person) : typeof value === "object" ? "" : String(value ?? "");
    if (text) return text.toWellFormed();
  }
  return null;
}

const isYes = (word: string | null): boolean => word !== null && yesWords.includes(bare(word));

/** Whoever opened the ticket, under every name that the row has for them. */
function requesterNames(cells: Cells): string[] {
  return cells.plan.requester.flatMap((column) => cells.row[column]?.trim().toLowerCase() || []);
}

function publicKind(cells: Cells, ...author: (string | null)[]): MessageKind {
  const names = requesterNames(cells);
  return author.some((name) => name && names.includes(name.toLowerCase())) ? "customer" : "reply";
}

function fromEntry(cells: Cells, column: number, item: unknown, isPublic: boolean): IncomingMessage[] {
  const entry = record.safeParse(item).data ?? { body: item };
  const body = pick(entry, messageKeys.body) ?? textOfDocument(entry.body);
  if (!body) return [];
  const author = pick(entry, messageKeys.author)?.slice(0, limits.labelCharacters) ?? null;
  const time = pick(entry, messageKeys.time);
  const created_at = time === null ? null : cells.instant(time);
  if (created_at === undefined) cells.reject(column, "has a message whose time is not a date.");
  const [said, hidden] = [pick(entry, messageKeys.public), pick(entry, messageKeys.private)];
  const shown = said !== null ? isYes(said) : hidden !== null ? /^(false|no|0)$/i.test(hidden) : isPublic;
  const side = entry.incoming === true ? "customer" : publicKind(cells, author, pick(entry, messageKeys.authorId));
  const kind = messageKinds.find((name) => name === entry.kind) ?? (shown ? side : "note");
  const message = { kind, author, created_at, body };
  return [cells.plan.own && typeof entry.place === "number" ? { ...message, place: entry.place } : message];
}

/** ServiceNow heads each entry of a journal with a line such as "2025-03-01 09:30:00 - Ann (Work notes)". */
const journalHeading = /^(\d[^\n]{8,22}?) - ([^\n(]{1,200}) \(([^\n]{1,60})\)\r?$/m;

function fromJournal(cells: Cells, text: string, isPublic: boolean): NewMessage[] | undefined {
  const [before, ...parts] = text.split(journalHeading);
  if (before) return undefined;
  const messages: NewMessage[] = [];
  while (parts.length) {
    const [time = "", author = null, journal = "", body = ""] = parts.splice(-4);
    const created_at = cells.instant(time);
    if (created_at === undefined) return undefined;
    const shown = /customer visible/i.test(journal) || (isPublic && !/work notes/i.test(journal));
    if (body.trim())
      messages.push({ kind: shown ? publicKind(cells, author) : "note", author, created_at, body: body.trim() });
  }
  return messages;
}

function fromCell(cells: Cells, column: number, isPublic: boolean): IncomingMessage[] {
  const text = cells.text(column, limits.rowCharacters);
  if (text === null) return [];
  const list = jsonIn(text);
  if (Array.isArray(list)) return list.flatMap((item) => fromEntry(cells, column, item, isPublic));
  const journal = fromJournal(cells, text, isPublic);
  if (journal) return journal;
  // Jira writes "time;author;text".
  const [, time = "", who, rest] = /^([^;\n]{8,40});([^;\n]{0,200});(.+)$/s.exec(text) ?? [];
  const signed = cells.instant(time);
  const [body, author, created_at] =
    signed && rest
      ? [rest, who || null, signed]
      : [text, cells.first("message_author", cells.label), cells.first("message_time", cells.time)];
  const shown = cells.plan.uses.message_public ? isYes(cells.first("message_public", cells.label)) : isPublic;
  return [{ kind: shown ? publicKind(cells, author) : "note", author, created_at, body }];
}

/** Puts messages oldest first, if all of them say when they were written. */
export function inOrder(messages: NewMessage[]): NewMessage[] {
  if (messages.some(({ created_at }) => created_at === null)) return messages;
  return messages.sort((one, other) => (one.created_at ?? 0) - (other.created_at ?? 0));
}

/** A row's conversation. It is internal unless the file says that the customer saw it. */
export function messagesIn(cells: Cells): IncomingMessage[] {
  const { messages = [], replies = [] } = cells.plan.uses;
  const found = [...messages, ...replies].flatMap((column) => {
    const some = fromCell(cells, column, replies.includes(column));
    if (some.some(({ body }) => body.length > limits.textCharacters)) {
      cells.reject(column, `has a message of more than ${limits.textCharacters.toLocaleString("en")} characters.`);
    }
    return some;
  });
  return cells.plan.own ? found : inOrder(found);
}
