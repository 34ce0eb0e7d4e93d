import { DurableObject } from "cloudflare:workers";
import type { Env } from "../../store/env.ts";

/** After this long, a writer that has not left is taken to have died. */
const longestTurnMs = 5000;

/** Lets the writers of one ticket through one at a time. It stores nothing, and is called only when they collide. */
export class TicketLock extends DurableObject<Env> {
  readonly #lastInLine = new Map<string, Promise<void>>();
  readonly #exits = new Map<string, () => void>();

  async enter(line: string, writer: string): Promise<void> {
    const ahead = this.#lastInLine.get(line);
    const { promise: left, resolve } = Promise.withResolvers<void>();
    this.#lastInLine.set(line, left);
    await ahead;
    const overdue = setTimeout(() => this.leave(writer), longestTurnMs);
    this.#exits.set(writer, () => {
      clearTimeout(overdue);
      if (this.#lastInLine.get(line) === left) this.#lastInLine.delete(line);
      resolve();
    });
  }

  leave(writer: string): void {
    this.#exits.get(writer)?.();
    this.#exits.delete(writer);
  }
}
