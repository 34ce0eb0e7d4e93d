import type { Desk } from "../../store/desk/desk.ts";

const maxCached = 8;

/** An isolate's latest few values. A new revision, which an erasure also brings, drops them all. */
export class RevisionCache<Value> {
  readonly #held = new WeakMap<D1Database, { revision: string; values: Map<string, Value> }>();

  #valuesOf({ env, state }: Desk): Map<string, Value> | undefined {
    const held = this.#held.get(env.DB);
    return held?.revision === state.revision ? held.values : undefined;
  }

  get(desk: Desk, key: string): Value | undefined {
    return this.#valuesOf(desk)?.get(key);
  }

  set(desk: Desk, key: string, value: Value): void {
    const others = [...(this.#valuesOf(desk) ?? [])].filter(([each]) => each !== key);
    const values = new Map([...others, [key, value] as const].slice(-maxCached));
    this.#held.set(desk.env.DB, { revision: desk.state.revision, values });
  }
}
