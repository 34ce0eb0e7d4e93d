import { realNow } from "./clock.ts";

/** By the real clock. One that is under way has no end. */
export interface Trip {
  start: number;
  end?: number;
}

const quietMs = 5;

/** A trip never ends if the runtime drops the request that made it. */
const abandonedAfterMs = 10_000;

const blank = () => ({ trips: [] as Trip[], rowsRead: 0, rowsWritten: 0 });

/** Delays trips to storage, and records them and their rows. */
export class Meter {
  latencyMs = 0;
  #usage = blank();

  /** Each trip has a timer of its own, so trips that start together overlap. */
  async trip(send = () => {}) {
    const trip: Trip = { start: realNow() };
    this.#usage.trips.push(trip);
    try {
      if (this.latencyMs) await scheduler.wait(this.latencyMs);
      return await send();
    } finally {
      trip.end = realNow();
    }
  }

  countRows({ rows_read, rows_written }) {
    this.#usage.rowsRead += rows_read;
    this.#usage.rowsWritten += rows_written;
  }

  /** Waits for work in the background to end, and gives what was used since the last reading. */
  async read() {
    const deadline = realNow() + abandonedAfterMs;
    const isBusy = () => this.#usage.trips.some(({ end = Infinity }) => end > realNow() - quietMs);
    while (isBusy() && realNow() < deadline) await scheduler.wait(quietMs);
    const usage = this.#usage;
    this.#usage = blank();
    return usage;
  }
}
