import * as z from "zod";
import { documentPath, ticketPath, ticketUri } from "../../model/knowledge/names.ts";
import { looseWordCount, repeatsTooOften } from "../../model/search/query.ts";
import { brief, untrusted } from "../../model/text.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { ticketBeginnings } from "../../store/lists/similar.ts";
import type { Lookalikes } from "../../store/search/lookalikes.ts";
import { lookalikesOf } from "../../store/search/lookalikes.ts";
import { bestTickets } from "../tickets/lists/search.ts";
import { exactMatch, findPassages, looseMatch } from "./find-passages.ts";

const result = z.object({ id: z.string(), title: untrusted, url: z.string(), text: untrusted });

export const searchResults = z.object({ results: z.array(result) });

interface TicketHit {
  ticket_no: string;
  subject: string | null;
  snippet?: string | null;
  excerpt?: string;
}

const maxDocuments = 5;
const maxTickets = 8;
/** More words than this are a question, which no ticket would have all of. */
const maxExactWords = 12;
const leastSimilarity = 0.2;

async function ticketsLike(desk: Desk, { ids, similarityTo }: Lookalikes): Promise<TicketHit[]> {
  if (ids.length === 0) return [];
  const [rows] = await desk.read(ticketBeginnings(ids));
  return rows
    .map((row) => ({ ...row, similarity: similarityTo(`${row.subject ?? ""}\n${row.snippet ?? ""}`) }))
    .filter(({ similarity }) => similarity >= leastSimilarity)
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, maxTickets);
}

async function findTickets(desk: Desk, query: string, looseWords: number | undefined): Promise<TicketHit[]> {
  if (looseWords === undefined) return bestTickets(desk, query, maxTickets);
  const isQuestion = looseWords > maxExactWords || repeatsTooOften(query);
  // Both are asked at once, since few tickets have all the words of a sentence.
  const [exact, lookalikes] = await Promise.all([
    isQuestion ? [] : bestTickets(desk, query, maxTickets),
    looseWords > 1 ? lookalikesOf(desk, query) : undefined,
  ]);
  return exact.length > 0 ? exact : ticketsLike(desk, lookalikes ?? (await lookalikesOf(desk, query)));
}

/** Documents, then tickets. It takes a question as well as keywords: only quotes and exclusions make it strict. */
export async function searchAll(desk: Desk, query: string): Promise<z.output<typeof searchResults>> {
  const looseWords = looseWordCount(query);
  const match = looseWords === undefined ? exactMatch(desk, query) : looseMatch(desk, query);
  const [passages, tickets] = await Promise.all([
    findPassages(desk, match, { limit: maxDocuments }),
    findTickets(desk, query, looseWords),
  ]);
  const documents = passages.map(({ uri, title, text }) => ({
    id: uri,
    title,
    url: desk.origin + documentPath(uri),
    text,
  }));
  const found = tickets.map(({ ticket_no, subject, snippet, excerpt }) => ({
    id: ticketUri(ticket_no),
    title: subject ? `${ticket_no}: ${brief(subject, 150)}` : ticket_no,
    url: desk.origin + ticketPath(ticket_no),
    text: brief(snippet ?? excerpt ?? subject ?? "", 200),
  }));
  // Somebody who types a ticket's number wants that ticket, whatever documents share its digits.
  const named = tickets[0]?.ticket_no.toLowerCase() === query.toLowerCase();
  return { results: named ? [...found, ...documents] : [...documents, ...found] };
}
