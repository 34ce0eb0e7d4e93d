import { Random } from "../src/features/demo/random.ts";
import type { Client } from "./client.ts";
import { shapes, ticketsOf } from "./desks/shapes.ts";
import type { ServedDesk } from "./servers.ts";

const generators = new WeakMap();
let serial = 0;

/** What a case's `args` may draw on. Every side draws the same tickets in the same order. */
export class Sample {
  readonly size: number;
  /** A folder for files, which goes when the run ends. */
  readonly scratch: string;
  /** Where the e-mail simulation is, and the name by which it knows this side's Worker. */
  readonly simulator: { origin: string; worker: string };
  /** For preparing the desk. */
  readonly client: Client;
  /** The ticket at an index, as it was generated; the oldest is 0. */
  readonly ticketAt: ReturnType<typeof ticketsOf>;
  readonly #aim;
  readonly #cached: boolean;
  readonly #random: Random;

  constructor(desk: ServedDesk, client: Client, stream: number, worker: string) {
    if (!generators.has(desk)) generators.set(desk, ticketsOf(desk));
    this.size = desk.size;
    this.scratch = desk.scratch;
    this.simulator = { origin: desk.simulator, worker };
    this.client = client;
    this.ticketAt = generators.get(desk);
    this.#aim = shapes[desk.shape].aim ?? ((index) => index);
    this.#cached = worker.startsWith("ours");
    this.#random = new Random(desk.seed, stream);
  }

  /** A random ticket; on a lopsided desk, one of the awkward ones. */
  ticket() {
    return this.ticketAt(this.#index());
  }

  ticketNo() {
    return `TD-${this.#index() + 1}`;
  }

  /** The numbers of some consecutive tickets. */
  ticketNos(count: number) {
    const first = this.#random.below(Math.max(0, this.size - count) + 1);
    return Array.from({ length: Math.min(count, this.size) }, (_, offset) => `TD-${first + offset + 1}`);
  }

  pick(items) {
    return this.#random.pick(items);
  }

  /** Text that no other call uses, so that a write is never taken for a repeat. */
  unique(text: string) {
    return `${text} ${++serial}`;
  }

  /** Reads a resource, so that the next read finds it cached. */
  async prime(uri: string) {
    if (this.#cached) await this.client.rpc("resources/read", { uri });
  }

  /** Writes to the desk, which ends every cached answer. The baseline has none. */
  async touch() {
    if (!this.#cached) return;
    await this.client.http("/api/settings", { method: "PATCH", json: { shop_name: this.unique("Shop") } });
    // The next call would otherwise pay for loading the new settings.
    await this.client.rpc("resources/read", { uri: "config://app" });
  }

  /** An everyday write, which both sides take. */
  addNote() {
    return this.client.call("add_note", { ticket_no: this.ticketNo(), body: this.unique("Seen") });
  }

  #index() {
    return this.#aim(this.#random.below(this.size), this.size);
  }
}
