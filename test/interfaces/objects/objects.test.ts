import { evictDurableObject, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { cancelJob, startJob } from "../../../src/features/jobs/jobs.ts";
import { commit } from "../../../src/store/commit/commit.ts";
import { emptyDesk, rowsOf } from "../../support/pool/desk.ts";

async function countingJob(to: number) {
  const atDesk = await emptyDesk();
  const id = await atDesk((desk) => startJob(desk, "counting", { to, counted: [] }));
  return { atDesk, id, runner: env.JOBS.getByName(id) };
}

const job = async () => (await rowsOf("select status, state ->> 'counted' as counted from jobs"))[0];

test("a job takes one step in each alarm, outlives its object's memory, and leaves no alarm behind", async () => {
  const { runner } = await countingJob(3);
  await runDurableObjectAlarm(runner);
  await runDurableObjectAlarm(runner);
  expect(await job()).toEqual({ status: "running", counted: "[1,2]" });
  await evictDurableObject(runner);
  await runDurableObjectAlarm(runner);
  expect(await job()).toEqual({ status: "done", counted: "[1,2,1]" });
  await runDurableObjectAlarm(runner);
  expect(await runDurableObjectAlarm(runner)).toBe(false);
});

test("a cancelled job takes no further step", async () => {
  const { atDesk, id, runner } = await countingJob(3);
  await runDurableObjectAlarm(runner);
  await atDesk((desk) => cancelJob(desk, id));
  await runDurableObjectAlarm(runner);
  expect(await job()).toEqual({ status: "cancelled", counted: "[1]" });
});

test("the lock lets one ticket's writers through in turn, and holds up no other ticket's", async () => {
  await runInDurableObject(env.TICKET_LOCK.getByName("desk"), async (lock) => {
    const entered: string[] = [];
    const enter = (line: string, writer: string) => lock.enter(line, writer).then(() => entered.push(writer));
    await enter("T1", "first");
    const second = enter("T1", "second");
    await enter("T2", "other");
    expect(entered).toEqual(["first", "other"]);
    lock.leave("first");
    await second;
    expect(entered).toEqual(["first", "other", "second"]);
    for (const writer of entered) lock.leave(writer);
  });
});

test("an outbox worker fails what its lane can no longer send, and then stops looking", async () => {
  const atDesk = await emptyDesk();
  const owed = { lane: "wh_removed", ticket_id: null, event: "ticket.created", payload: {} };
  await atDesk((desk) => commit(desk, { action: "create", scope: "write", edits: [], mail: [owed] }));
  await expect
    .poll(() => rowsOf("select state, error from outbox"))
    .toEqual([{ state: "failed", error: "Not sent: the webhook was removed." }]);
  const worker = env.OUTBOX_WORKERS.getByName(owed.lane);
  await expect.poll(() => runInDurableObject(worker, (_, { storage }) => [...storage.kv.list()])).toEqual([]);
  expect(await runDurableObjectAlarm(worker)).toBe(false);
});
