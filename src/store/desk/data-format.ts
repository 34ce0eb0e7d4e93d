import type { SQL } from "drizzle-orm";
import type { Caller } from "../../model/access/caller.ts";
import { DeskError } from "../../model/errors/desk-error.ts";
import { labelFields, labelNames } from "../../model/labels.ts";
import { deskRow } from "../schema/desk.ts";
import { jobs } from "../schema/jobs.ts";
import { sql } from "../sql/tag.ts";

/**
 * The format of a desk's data, and of its backups. Raise it when stored data needs more than a migration can do, or
 * when an older Ticketdesk would misread a backup.
 */
export const dataFormat = Math.max(2, ...labelNames.map((name) => labelFields[name].since));

/** The kind and the id of the job that upgrades a desk's data. */
export const upgradeJobId = "upgrade";

/** The only caller that may work on data of an older format. */
export const upgrader: Caller = { id: "upgrade", name: "upgrade", scopes: ["admin"] };

/** Starts the upgrade, unless it is running or done. One that has failed starts again from its first step. */
export function startUpgrade(now: number): SQL {
  return sql`insert
      or replace into jobs (${jobs.id}, ${jobs.kind}, ${jobs.status}, ${jobs.caller}, ${jobs.started_at}, ${jobs.step},
      ${jobs.progress}, ${jobs.state})
    select ${upgradeJobId}, ${upgradeJobId}, 'running', ${JSON.stringify(upgrader)}, ${now}, 0, 0, '{}'
    from desk
    where ${deskRow.data_format} < ${dataFormat}
      and not exists (select 1 from jobs where ${jobs.id} = ${upgradeJobId} and ${jobs.status} = 'running')`;
}

export class StillUpgrading extends DeskError {
  constructor() {
    super("still_upgrading");
  }
}
