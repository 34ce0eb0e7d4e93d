import type { SQL } from "drizzle-orm";
import { forCaller } from "../../model/errors/desk-error.ts";
import { Histogram } from "../../model/rollups/histogram.ts";
import type { Visit } from "../desk/desk.ts";
import { writeDirectly } from "../desk/desk.ts";
import type { Env } from "../env.ts";
import { histograms, newEdition } from "../schema/rollups.ts";
import { jsonChunks, selectFromJson } from "../sql/fragments.ts";
import { sql } from "../sql/tag.ts";

export interface Overgrown {
  id: number;
  surplus: number;
  edition: number;
  calendar: string;
  business: string;
}

export const overgrownHistograms: SQL<Overgrown> = sql`select rowid as id, ${histograms.surplus}, ${histograms.edition},
    ${histograms.calendar}, ${histograms.business}
  from histograms indexed by histograms_overgrown where ${histograms.surplus} > 200 limit 200`;

/** Replaces the entries that were read by their totals. Any appended since stay, so no writer has to wait. */
async function fold(env: Env, overgrown: readonly Overgrown[]): Promise<void> {
  const rows = overgrown.map((row) => {
    const [calendar, business] = [Histogram.parse(row.calendar), Histogram.parse(row.business)];
    const shrink = row.surplus + calendar.size + business.size;
    return [row.id, row.edition, shrink, row.calendar.length, row.business.length, String(calendar), String(business)];
  });
  const names = ["id", "edition", "shrink", "calendar_read", "business_read", "calendar", "business"];
  const statements = jsonChunks(rows).map(
    (json) => sql`update histograms as h
      set ${histograms.surplus} = h.${histograms.surplus} - n.shrink, ${histograms.edition} = ${newEdition},
        ${histograms.calendar} = n.calendar || substr(h.${histograms.calendar}, n.calendar_read + 1),
        ${histograms.business} = n.business || substr(h.${histograms.business}, n.business_read + 1)
      from (${selectFromJson(names, json)}) as n where h.rowid = n.id and h.${histograms.edition} = n.edition`,
  );
  await writeDirectly(env, ...statements);
}

/** Folding changes no figure, so nobody waits for it, and a fold that fails is left to the next write. */
export function foldLater(visit: Visit, overgrown: readonly Overgrown[]): void {
  if (overgrown.length) visit.waitUntil(fold(visit.env, overgrown).catch(forCaller));
}
