import { plainRow } from "./baseline/table.ts";
import { type Case, nameOf, perform } from "./case.ts";
import { Client } from "./client.ts";
import { Sample } from "./sample.ts";
import type { ServedDesk, Side } from "./servers.ts";

const countedCalls = 5;

/** Keeps each of the floor's inserts under D1's limit for one value. */
const rowsPerInsert = 1000;

function floorCase({ floorInserts, clients }: Case): Case {
  if (!floorInserts) return { path: "/", clients, args: (desk) => ({ path: `/${desk.ticketNo()}` }) };
  return {
    path: "/",
    args: ({ ticketAt, size }) =>
      Array.from({ length: Math.ceil(floorInserts / rowsPerInsert) }, (_, part) => {
        const length = Math.min(rowsPerInsert, floorInserts - part * rowsPerInsert);
        return JSON.stringify(Array.from({ length }, (_, n) => plainRow(ticketAt((part * rowsPerInsert + n) % size))));
      }),
    async run(client, bodies) {
      for (const body of bodies) await client.http("/", { body });
    },
  };
}

/** One case, on one side of one desk, over one transport. */
export class Contender {
  readonly name: string;
  readonly desk: ServedDesk;
  readonly side: Side;
  readonly transport: string;
  times: number[] = [];
  /** Milliseconds spent in bursts, preparation included. */
  spent = 0;
  readonly #case: Case;
  readonly #callers: Sample[] = [];
  #watched: Sample;

  constructor(each: Case, desk: ServedDesk, side: Side, transport: string) {
    this.#case = side === "floor" ? floorCase(each) : each;
    this.name = nameOf(each);
    this.desk = desk;
    this.side = side;
    this.transport = transport;
  }

  async connect() {
    const caller = async (worker, stream) => {
      const client = new Client(
        this.desk.origins[worker],
        this.desk.credentials[worker],
        this.transport === "http" ? "session" : this.transport,
      );
      if (this.side !== "floor") await client.connect();
      return new Sample(this.desk, client, stream, worker);
    };
    for (let n = 0; n < (this.#case.clients ?? 1); n++) this.#callers.push(await caller(this.side, n));
    this.#watched = await caller(`${this.side}-watched`, -1);
  }

  close() {
    for (const caller of [...this.#callers, this.#watched]) caller?.client.close();
  }

  /** Has every client call at least once, and again until the time is up. */
  async burst(milliseconds: number) {
    const started = performance.now();
    const loops = this.#callers.map(async (caller) => {
      do {
        const args = await this.#args(caller);
        const sent = performance.now();
        await perform(this.#case, caller.client, args);
        // Work that made no request of ours, such as a command, ends when it returns.
        const { answeredAt } = caller.client;
        this.times.push((answeredAt > sent ? answeredAt : performance.now()) - sent);
      } while (performance.now() - started < milliseconds);
    });
    await Promise.all(loops);
    this.spent += performance.now() - started;
  }

  /** Gives the most rows and bytes that any of a few calls took on the watched twin, and the first call's result. */
  async count(withinMs: number) {
    const { client } = this.#watched;
    const usage = async () => JSON.parse((await client.http("/__test/usage", { body: "null" })).text);
    const most = { rowsRead: 0, rowsWritten: 0, bytes: 0, result: undefined };
    const started = performance.now();
    for (let call = 0; call < countedCalls && (call === 0 || performance.now() - started < withinMs); call++) {
      const args = await this.#args(this.#watched);
      const before = await usage();
      client.bytes = 0;
      const result = await perform(this.#case, client, args);
      most.result ??= result;
      most.bytes = Math.max(most.bytes, client.bytes);
      const after = await usage();
      for (const rows of ["rowsRead", "rowsWritten"]) most[rows] = Math.max(most[rows], after[rows] - before[rows]);
    }
    return most;
  }

  #args(caller: Sample) {
    const { args } = this.#case;
    return typeof args === "function" ? args(caller) : args;
  }
}
