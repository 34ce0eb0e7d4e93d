import type { SQL } from "drizzle-orm";
import type { Desk } from "../desk/desk.ts";
import { documents, documentVersions } from "../schema/knowledge.ts";
import { slots } from "../search/ticket-index.ts";
import { type IdRange, misindexed, rowsIn } from "../search/upkeep.ts";
import { guard } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";
import { currentDocuments, indexDocuments, passageWords, type Revision } from "./document-rows.ts";

type Current = Revision & { id: number };

/** A removed document's id can be given out again, but no version's can. */
const stampOf = ({ from, to }: IdRange): SQL =>
  sql`(select count(*) || ' ' || total(document_versions.${documentVersions.id})
      from ${currentDocuments} where documents.${documents.id} between ${from} and ${to})`;

async function documentsIn(desk: Desk, range: IdRange): Promise<{ documents: Current[]; unmoved: SQL }> {
  const [current, [read]] = await desk.read(
    sql<Current>`select documents.${documents.id}, ${documentVersions.uri}, ${documentVersions.version},
        ${documentVersions.title}, ${documentVersions.content}
      from ${currentDocuments} where documents.${documents.id} between ${range.from} and ${range.to}
      order by documents.${documents.id}`,
    sql<{ stamp: string }>`select ${stampOf(range)} as stamp`,
  );
  return { documents: current, unmoved: guard(sql`${stampOf(range)} = ${read?.stamp}`) };
}

/** The ids of the documents whose passages are missing from the index, out of date or left over. */
export async function misindexedDocuments(desk: Desk, range: IdRange): Promise<number[]> {
  const { documents, unmoved } = await documentsIn(desk, range);
  const rows = documents.flatMap((document) =>
    passageWords(document).map((words, n) => [document.id * slots + n, ...words] as const),
  );
  return misindexed(desk, "passage_words", range, { rows, unmoved });
}

/** Statements that index a range of documents afresh. They lose the race to any save in between. */
export async function reindexDocuments(desk: Desk, range: IdRange): Promise<SQL[]> {
  const { documents, unmoved } = await documentsIn(desk, range);
  return [unmoved, sql`delete from passage_words where ${rowsIn(range)}`, ...indexDocuments(documents)];
}
