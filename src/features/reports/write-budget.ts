import { minuteMs } from "../../model/time/zone.ts";
import type { Desk } from "../../store/desk/desk.ts";

const intervalMs = 6 * minuteMs;
const burst = 10;

/**
 * Rations one kind of write to the cache, in each isolate, to 240 a day. The free plan has 1,000 KV writes a day, and
 * sign-in needs some of them.
 */
export class WriteBudget {
  readonly #nextWrites = new WeakMap<KVNamespace, number>();

  /** Runs `write` in the background if there is room for it. It may fail, as KV takes one write a second to a key. */
  spend(desk: Desk, write: (cache: KVNamespace) => Promise<unknown>): void {
    const cache = desk.env.CACHE;
    const next = this.#nextWrites.get(cache) ?? 0;
    if (next > desk.now) return;
    this.#nextWrites.set(cache, Math.max(next, desk.now - burst * intervalMs) + intervalMs);
    desk.waitUntil(write(cache).catch((error) => console.warn({ event: "cache_write_failed", error: String(error) })));
  }
}
