import { type Edit, sameValue } from "../../../model/tickets/edit.ts";
import type { Ticket, TicketFacts } from "../../../model/tickets/ticket.ts";
import { factNames } from "../../../model/tickets/ticket.ts";
import { choiceWording, questionWording } from "../../../model/wording/import/questions.ts";
import { isFinished } from "../../../model/wording/vocabulary.ts";
import type { Desk } from "../../../store/desk/desk.ts";
import { newestFrom } from "../../../store/import/origins.ts";
import { ask, type Question } from "../questions.ts";
import type { Incoming } from "../rows/incoming.ts";
import { isFarAhead, timesOf } from "../rows/odd-dates.ts";

type Name = keyof TicketFacts;

/** How many tickets something holds for, and the first line that has one. */
interface Tally {
  count: number;
  line?: number;
}

/** What shows whether a file is older than what its source has given before. An unknown time is 0. */
export interface Age {
  /** The latest time among the file's facts, among what it adds, and that earlier imports gave its tickets. */
  latest: number;
  latestNew: number;
  latestImported: number;
  addsUndated: boolean;
  /** Tickets that it reopens, empties a field of, or gives a value that an import has replaced. */
  setBack: Tally;
  /** Those, and the unfinished ones whose handling it changes. */
  altered: Tally;
}

export const noAge: Age = {
  ...{ latest: 0, latestNew: 0, latestImported: 0, addsUndated: false },
  ...{ setBack: { count: 0 }, altered: { count: 0 } },
};

/** A file's ticket that is in the desk, and what the file does to it. */
export interface Compared {
  incoming: Incoming;
  ticket: Ticket;
  edit?: Edit;
  beforeEdits: Partial<TicketFacts>;
  /** The values that each earlier import replaced. */
  replaced: readonly Partial<TicketFacts>[];
}

const times = ["created_at", "first_reply_at", "resolved_at"] as const;
const handling: Name[] = ["status", "priority", "assignee", "tags"];
/** These follow from the status, and are emptied in a ticket's ordinary course. */
const following: Name[] = ["waiting_since", "pauses", "reopens_unknown"];

const isEmpty = (value: unknown): boolean => value === null || (Array.isArray(value) && value.length === 0);

function effectOf({ ticket, edit, beforeEdits, replaced }: Compared) {
  const after = edit?.after ?? ticket;
  // Another creation time means that the file is being read in another way, as in the right time zone.
  const isReread = ticket.created_at !== null && after.created_at !== null && after.created_at !== ticket.created_at;
  const changed = (edit && !isReread ? factNames : []).filter(
    (name) => !following.includes(name) && !(name in beforeEdits) && !sameValue(ticket[name], after[name]),
  );
  const returns = (name: Name): boolean => replaced.some((old) => name in old && sameValue(old[name], after[name]));
  const [wasFinished, isNowFinished] = [isFinished(ticket.status), isFinished(after.status)];
  const reopens = changed.includes("status") && wasFinished && !isNowFinished;
  const setsBack = reopens || changed.some((name) => isEmpty(after[name]) || returns(name));
  const finishes = isNowFinished && changed.includes("status");
  const newTimes = times.filter((name) => changed.includes(name) && !returns(name)).map((name) => after[name]);
  return {
    setsBack,
    alters: setsBack || (!finishes && changed.some((name) => handling.includes(name) && !isEmpty(ticket[name]))),
    added: [...newTimes.filter((time) => time !== null), ...(edit?.messages ?? []).map((one) => one.created_at)],
  };
}

/** Adds what some more of a file's tickets show: those that the desk has, and the `fresh` ones. */
export function withAgeOf(before: Age, known: readonly Compared[], fresh: readonly Incoming[], now: number): Age {
  const age = structuredClone(before);
  const raise = (key: "latest" | "latestNew" | "latestImported", time: number | null | undefined): void => {
    if (time && !isFarAhead(time, now)) age[key] = Math.max(age[key], time);
  };
  const add = (time: number | null): void => {
    age.addsUndated ||= time === null;
    raise("latestNew", time);
  };
  const count = (tally: Tally, line: number): void => {
    Object.assign(tally, { count: tally.count + 1, line: Math.min(tally.line ?? line, line) });
  };
  for (const incoming of fresh) {
    for (const time of [incoming.facts.created_at ?? null, ...timesOf(incoming)]) add(time);
    for (const name of times) raise("latest", incoming.facts[name]);
  }
  for (const compared of known) {
    const { incoming, ticket, beforeEdits } = compared;
    for (const name of times.filter((one) => one in incoming.facts)) {
      raise("latest", incoming.facts[name]);
      raise("latestImported", (name in beforeEdits ? beforeEdits : ticket)[name]);
    }
    const { setsBack, alters, added } = effectOf(compared);
    added.forEach(add);
    if (setsBack) count(age.setBack, incoming.line);
    if (alters) count(age.altered, incoming.line);
  }
  return age;
}

/** Asks about a whole file that would take tickets back, and has nothing to show that it is the newer side. */
export async function olderExportQuestion(desk: Desk, age: Age, source: string): Promise<Question | undefined> {
  if (age.altered.count === 0) return undefined;
  const [[newest]] = await desk.read(newestFrom(source, age.latestImported, desk.now));
  const known = Math.max(age.latestImported, newest?.created_at ?? 0);
  const endsEarlier = age.latest > 0 && age.latest < known;
  const isNewer = (age.latestNew > 0 && age.latestNew >= known) || (age.addsUndated && !endsEarlier);
  const { count, line } = endsEarlier ? age.altered : age.setBack;
  if (isNewer || line === undefined) return undefined;
  return ask("older_export", questionWording.olderExport({ count, line }), [
    [choiceWording.keepNewer, { older_export: "keep" }],
    [choiceWording.replaceNewer, { older_export: "replace" }],
  ]);
}
