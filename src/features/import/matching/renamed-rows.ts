import { choiceWording, questionWording } from "../../../model/wording/import/questions.ts";
import { insertAliases } from "../../../store/import/origins.ts";
import type { RenamedRows } from "../../../store/import/renamed-rows.ts";
import type { Statement } from "../../../store/sql/statement.ts";
import type { ImportOptions } from "../options.ts";
import { ask, type Question } from "../questions.ts";
import type { Incoming } from "../rows/incoming.ts";

/** Asks about the doubtful rows, unless the user has said what they are. */
export function similarRowsQuestion(
  { doubtful }: RenamedRows,
  answer: ImportOptions["similar_rows"],
): Question | undefined {
  if (answer || doubtful.count === 0) return undefined;
  return ask("source", questionWording.similarRows(doubtful), [
    [choiceWording.corrected, { similar_rows: "update" }],
    [choiceWording.otherTickets, { similar_rows: "add" }],
  ]);
}

/** Gives tickets the keys that the desk knows them by, with the statements that record their keys in this file. */
export function withKnownKeys(
  renamed: RenamedRows,
  tickets: readonly Incoming[],
  jobId: string,
  answer: ImportOptions["similar_rows"],
): { tickets: Incoming[]; aliases: Statement[] } {
  const found = renamed
    .among(tickets.flatMap(({ key, hasId }) => (hasId ? [] : key)))
    .filter(({ certainty }) => certainty !== "perhaps" || answer !== "add");
  const known = new Map(found.map(({ key, source_id }) => [key, source_id]));
  const aliases = found.flatMap(({ key, ticket_id, certainty }) =>
    ticket_id === null || certainty === "recorded" ? [] : [[key, ticket_id, jobId]],
  );
  return {
    tickets: tickets.map((ticket) =>
      known.has(ticket.key) ? { ...ticket, key: known.get(ticket.key) ?? "" } : ticket,
    ),
    aliases: insertAliases(aliases),
  };
}
