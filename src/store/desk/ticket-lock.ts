import type { Desk } from "./desk.ts";

/** How many writers of each ticket are at work in this isolate. */
const writers = new Map<string, number>();

async function underLock<Result>(desk: Desk, line: string, write: () => Promise<Result>): Promise<Result> {
  const lock = desk.env.TICKET_LOCK.getByName("desk");
  const writer = crypto.randomUUID();
  const goOnWithout = (): void => console.warn({ event: "ticket_lock_unavailable" });
  await lock.enter(line, writer).catch(goOnWithout);
  try {
    return await write();
  } finally {
    desk.waitUntil(lock.leave(writer).catch(goOnWithout));
  }
}

/**
 * Queues a write behind the others to the same ticket, if there is a sign of any. Version guards alone keep every write
 * right; but each lost race costs four queries or more, and an invocation on the free plan has only 50.
 */
export async function inTurn<Result>(desk: Desk, ticketNo: string, write: () => Promise<Result>): Promise<Result> {
  const line = ticketNo.toLowerCase();
  const others = writers.get(line) ?? 0;
  writers.set(line, others + 1);
  try {
    return await (others > 0 || desk.attempt > 0 ? underLock(desk, line, write) : write());
  } finally {
    const left = (writers.get(line) ?? 1) - 1;
    if (left > 0) writers.set(line, left);
    else writers.delete(line);
  }
}
