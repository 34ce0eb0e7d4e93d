import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { openDesk } from "../support/desk.ts";
import { restore } from "../support/transfer.ts";
import { checkFigures, checkFiles, checkSearch, checkWithDoctor, checkWrites, markersIn } from "./checks.ts";
import type { Run } from "./run.ts";

/** Takes backups until the run ends. Gives the last `file`, with the writes `acknowledged` before it was asked for. */
export async function backUp(run: Run) {
  let last = null;
  for (await sleep(4000); run.writing || !last; await sleep(4000)) {
    const acknowledged = new Set(run.writes.filter(({ result }) => result));
    const job = await run.job("backups", () => run.api("/api/backups", { json: {} }));
    if (!job) continue;
    const file = await run.persist(async () => {
      const response = await fetch((await run.api(`/api/backups/${job.id}`)).url);
      if (!response.ok) throw new Error(await response.text());
      return response.bytes();
    });
    last = { file, acknowledged };
  }
  return last;
}

/** The restored desk has each write up to one change and none after it, and passes the checks of the live one. */
export async function checkBackup(run: Run, { file, acknowledged }) {
  const desk = await openDesk({ transport: "sessionless" });
  expect(await restore(desk, file)).toMatchObject({ status: "done" });
  const [{ moment }] = await desk.sql("select max(id) as moment from changes where action != 'restore'");
  const isLater = ({ result }) => result?.change_id > moment;
  const found = await markersIn(desk);
  const misplaced = run.writes.filter((write) => isLater(write) && (acknowledged.has(write) || found[write.marker]));
  expect(misplaced, "writes on the wrong side of the backup's moment").toEqual([]);
  const miscounted = await desk.sql(`select ticket_no from tickets
    where message_count != (select count(*) from messages where ticket_id = tickets.id)`);
  expect(miscounted, "tickets that are not as old as their messages").toEqual([]);

  // A write without a receipt is certain to be there only if it was acknowledged beforehand.
  const writes = run.writes
    .filter((write) => !isLater(write))
    .map((write) => (write.result?.change_id || acknowledged.has(write) ? write : { ...write, result: undefined }));
  for (const check of [checkWrites, checkFiles, checkFigures, checkSearch, checkWithDoctor]) {
    await check({ desk, writes });
  }
}
