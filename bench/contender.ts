import { plainRow } from "./baseline/table.ts";
import { type Case, nameOf, perform } from "./case.ts";
import { Client } from "./client.ts";
import { network, roundTrips } from "./network.ts";
import type { Conditions } from "./probe/index.ts";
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

/** Gives what the Worker has used since the last time, once its work in the background has ended. */
async function probe(client: Client, conditions: Conditions = {}) {
  return JSON.parse((await client.http("/__probe", { json: conditions })).text);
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
  /** What each timed call is to meet. Without any, the bundle is timed as deployed, with no probe around it. */
  readonly #conditions?: Conditions;
  #counted: Sample;

  constructor(each: Case, desk: ServedDesk, side: Side, transport: string, conditions?: Conditions) {
    this.#case = side === "floor" ? floorCase(each) : each;
    this.#conditions = this.#case.emptyIsolate ? { ...conditions, emptyIsolate: true } : conditions;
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
    const probed = `${this.side}-probed`;
    const timed = this.#conditions ? probed : this.side;
    for (let n = 0; n < (this.#case.clients ?? 1); n++) this.#callers.push(await caller(timed, n));
    this.#counted = await caller(probed, -1);
  }

  close() {
    for (const caller of [...this.#callers, this.#counted]) caller?.client.close();
  }

  /** Has every client call at least once, and again until the time is up. */
  async burst(milliseconds: number) {
    const started = performance.now();
    const loops = this.#callers.map(async (caller) => {
      do {
        const args = await this.#args(caller);
        if (this.#conditions) await probe(caller.client, this.#conditions);
        const sent = performance.now();
        await perform(this.#case, caller.client, args);
        // Work that made no request of ours, such as a command, ends when it returns.
        const { answeredAt } = caller.client;
        this.times.push((answeredAt > sent ? answeredAt : performance.now()) - sent);
        if (this.#conditions) await probe(caller.client);
      } while (performance.now() - started < milliseconds);
    });
    await Promise.all(loops);
    this.spent += performance.now() - started;
  }

  /** Gives the most rows, bytes and round trips that any of a few calls took, and the first call's result. */
  async count(withinMs: number) {
    const { client } = this.#counted;
    // Only latency tells the trips that a call waits for from the others. It would make whole jobs too slow to count.
    const latencyMs = this.#case.baseline ? network.latencyMs : 0;
    const most = {};
    const started = performance.now();
    for (let call = 0; call < countedCalls && (call === 0 || performance.now() - started < withinMs); call++) {
      const args = await this.#args(this.#counted);
      await probe(client, { ...this.#conditions, latencyMs });
      client.bytes = 0;
      const result = await perform(this.#case, client, args);
      const [answeredAt, bytes] = [Date.now(), client.bytes];
      const { trips, ...rows } = await probe(client);
      const used = { ...rows, bytes, ...(latencyMs && { roundTrips: roundTrips(trips, answeredAt) }) };
      for (const [name, amount] of Object.entries(used)) most[name] = Math.max(most[name] ?? 0, amount);
      most.result ??= result;
    }
    return most;
  }

  #args(caller: Sample) {
    const { args } = this.#case;
    return typeof args === "function" ? args(caller) : args;
  }
}
