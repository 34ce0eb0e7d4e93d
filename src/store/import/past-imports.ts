import type { SQL } from "drizzle-orm";
import { eq } from "drizzle-orm";
import { originAliases, pastImports } from "../schema/origins.ts";
import { db } from "../sql/builder.ts";
import type { Statement } from "../sql/statement.ts";
import { sql } from "../sql/tag.ts";

/** An import that `wrote` nothing is recorded only if its answers differ from the last ones. */
export function insertPastImport(
  { job_id: jobId, source, layout, reading, answers }: typeof pastImports.$inferInsert,
  wrote: boolean,
): SQL {
  return sql`insert
      or ignore into past_imports (${pastImports.job_id}, ${pastImports.source}, ${pastImports.layout},
      ${pastImports.reading}, ${pastImports.answers})
    select ${jobId}, ${source}, ${layout}, ${reading}, ${answers}
    where ${Number(wrote)}
      or ${answers} is not (select ${pastImports.answers} from past_imports
        where ${pastImports.source} = ${source} and ${pastImports.layout} = ${layout}
          and ${pastImports.answers} is not null
        order by ${pastImports.id} desc limit 1)`;
}

/** An undone import's answers go. Its reading stays, since tickets that were worked on are still known by it. */
export function forgetImport(jobId: string): Statement[] {
  return [
    db.update(pastImports).set({ answers: null }).where(eq(pastImports.job_id, jobId)),
    db.delete(originAliases).where(eq(originAliases.job_id, jobId)),
  ];
}

export function pastImportRows(
  layout: string,
  source: string,
): SQL<Record<"source" | "layout" | "reading" | "answers", string>> {
  return sql`select ${pastImports.source}, ${pastImports.layout}, ${pastImports.reading},
      coalesce(answers, 'null') as answers
    from past_imports where ${pastImports.layout} = ${layout} or ${pastImports.source} = ${source}
    group by ${pastImports.source}, ${pastImports.layout}, ${pastImports.reading}, ${pastImports.answers}
    order by max(${pastImports.id}) desc`;
}
