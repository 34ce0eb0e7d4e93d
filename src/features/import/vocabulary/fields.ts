import { columnNames, givenName, namePrefixes, nameSuffixes, recordInBrackets } from "./columns.ts";
import { translatedNames } from "./translated-columns.ts";

/** What a column can hold. */
export type Field = keyof typeof columnNames;

const firstFields: Field[] = [
  "ticket_no",
  "subject",
  "description",
  "customer_name",
  "customer_email",
  "issue_type",
  "status",
  "priority",
  "assignee",
  "channel",
  "tags",
];

/** A row without an id may be known by a hash of its cells in this order, so two fields must never change places. */
export const fields = [...new Set([...firstFields, ...Object.keys(columnNames)])] as Field[];

export const timeFields = ["created_at", "first_reply_at", "resolved_at", "waiting_since", "message_time"] as const;
export const isTimeField = (field: string): boolean => timeFields.some((name) => name === field);

/** Leaves only letters and digits, in one width and case. */
export function bare(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export interface Meaning {
  field: Field;
  /** Lower is better. */
  rank: number;
}

let meanings: Map<string, Meaning> | undefined;

/** A column such as "Created (UTC)" says the zone of its times. */
export const utcSuffix = /[\s_(（[-]+(?:utc|gmt)[)）\]]?$/i;

/** These take values from all their columns, which an export may number: tag_1, tag_2. */
export const gatheringFields: Field[] = ["tags", "messages", "replies"];

function meaningOfName(name: string): Meaning | undefined {
  meanings ??= new Map(
    fields.flatMap((field) =>
      [field, ...`${columnNames[field]}|${translatedNames[field] ?? ""}`.split("|")].map(
        (known, rank) => [bare(known), { field, rank }] as const,
      ),
    ),
  );
  const short = name.replace(namePrefixes, "");
  // The name of a ticket is its subject, although a name by itself is the customer's.
  return (
    (name && meanings.get(name)) ||
    (short && meanings.get(short === "name" && short !== name ? "title" : short)) ||
    undefined
  );
}

/** The field that a column's name stands for. */
export function meaningOf(column: string): Meaning | undefined {
  if (column.length > 100) return undefined;
  const name = bare(column.replace(nameSuffixes, "").replace(utcSuffix, "").replace(recordInBrackets, "$2 $1"));
  const meaning = meaningOfName(bare(column)) ?? meaningOfName(name);
  if (meaning) return meaning;
  if (givenName.test(name)) {
    const person = meaningOfName(name.replace(givenName, "") || "name");
    const isPerson = person?.field === "customer_name" || person?.field === "assignee";
    return isPerson ? { ...person, rank: person.rank + 0.5 } : undefined;
  }
  const numbered = /\d$/.test(name) ? meaningOfName(name.replace(/\d+$/, "")) : undefined;
  return numbered && gatheringFields.includes(numbered.field) ? numbered : undefined;
}
