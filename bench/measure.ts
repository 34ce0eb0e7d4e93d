import { isDeepStrictEqual } from "node:util";
import type { Case } from "./case.ts";
import { Contender } from "./contender.ts";
import { network } from "./network.ts";
import type { Conditions } from "./probe/index.ts";
import type { ServedDesk, Side } from "./servers.ts";
import { baselineOf } from "./targets.ts";

export interface Result {
  name: string;
  shape: string;
  size: number;
  side: Side;
  transport: string;
  calls: number;
  median: number;
  p99: number;
  /** Only with several clients. */
  perSecond?: number;
  /** Only for a case that the baseline shares. */
  roundTrips?: number;
  rowsRead: number;
  rowsWritten: number;
  bytes: number;
}

const rounds = 12;
const fewestCalls = 3;
/** A call that takes longer than this is not repeated to make up the fewest. */
const slowMs = 2000;

/** Many clients need longer bursts, or starting and ending them would be most of what is timed. */
const crowdFactor = 8;

const percentile = (sorted: number[], percent: number) => sorted[Math.ceil((sorted.length * percent) / 100) - 1];

function contendersFor(each: Case, desks: ServedDesk[], { transports, patient, shared }, conditions?: Conditions) {
  const fitting = desks.filter(({ size }) => patient || size <= (each.upToSize ?? size));
  const baselines = [...new Set(transports.map((transport) => baselineOf(transport).transport))];
  return fitting.flatMap((desk) => {
    const on = (side: Side) => (transport) => new Contender(each, desk, side, transport, conditions);
    return [
      ...(each.path || each.command ? ["http"] : transports).map(on("ours")),
      ...(each.baseline ? baselines : []).map(on("baseline")),
      ...(each.beside ? [new Contender(each.beside, desk, "ours", "http")] : []),
      ...(shared ? [] : ["http"]).map(on("floor")),
    ];
  });
}

/** Takes turns, so that whatever else the machine does falls on all alike. One that overran its share sits out. */
async function race(contenders: Contender[], budget: number) {
  for (let round = 1; round <= rounds; round++) {
    for (const contender of round % 2 ? contenders : contenders.toReversed()) {
      const share = round / rounds;
      // The floor is quick enough to settle in a third of the time.
      const own = contender.side === "floor" ? budget / 3 : budget;
      const fewest = contender.times[0] > slowMs ? 1 : Math.floor(fewestCalls * share);
      const due = contender.spent < own * share || contender.times.length < fewest;
      if (due) await contender.burst(own / rounds);
    }
  }
}

function requireAgreement({ baseline: figureOf }: Case, counted) {
  if (typeof figureOf !== "function") return;
  for (const [{ desk, side }, { result }] of counted) {
    if (side !== "baseline") continue;
    const [, ours] = [...counted].find(([other]) => other.desk === desk && other.side === "ours");
    const figures = [ours.result, result].map(figureOf);
    if (figures[0] === undefined || !isDeepStrictEqual(...figures)) {
      throw new Error(`Ticketdesk and the baseline disagree: ${JSON.stringify(figures)}`);
    }
  }
}

/** Times a case on every desk, side and transport, giving each `budget` milliseconds. */
export async function measure(each: Case, desks: ServedDesk[], options): Promise<Result[]> {
  const { budget } = options;
  const contenders = contendersFor(each, desks, options, options.network && network);
  try {
    const counted = new Map();
    for (const contender of contenders) {
      await contender.connect();
      const started = performance.now();
      // The counted calls warm the database; a slow case or a command has no code worth warming as well.
      counted.set(contender, await contender.count(budget));
      if (!each.command && performance.now() - started < slowMs / 2) await contender.burst(budget / 5);
      Object.assign(contender, { times: [], spent: 0 });
    }
    requireAgreement(each, counted);
    if (each.floorInserts && [...counted.values()].some(({ rowsWritten }) => rowsWritten === 0)) {
      throw new Error("It wrote no row, so a preview or a repeat would be timed in its place.");
    }
    await race(contenders, each.clients ? budget * crowdFactor : budget);
    return contenders.map((contender) => {
      const { desk, side, transport, times, spent } = contender;
      const { result, ...usage } = counted.get(contender);
      times.sort((one, other) => one - other);
      return {
        name: contender.name,
        shape: desk.shape,
        size: desk.size,
        side,
        transport,
        calls: times.length,
        median: percentile(times, 50),
        p99: percentile(times, 99),
        perSecond: each.clients && (times.length / spent) * 1000,
        ...usage,
      };
    });
  } finally {
    for (const contender of contenders) contender.close();
    await each.finish?.();
  }
}

const warmUpCalls = 500;
/** Beside trips of 30 ms, the last tenth of a millisecond is not worth waiting for. */
const probedWarmUpCalls = 50;

/** Gives every side the same number of calls, so that no case is timed on code that is not yet compiled. */
export async function warmUp(desks: ServedDesk[], options) {
  const read = { tool: "get_ticket_detail", args: (desk) => ({ ticket_no: desk.ticketNo() }), baseline: true };
  // On the network it is the probed Workers that are timed. They warm up without latency or pauses.
  const calls = options.network ? probedWarmUpCalls : warmUpCalls;
  for (const contender of contendersFor(read, desks, options, options.network && {})) {
    await contender.connect();
    await contender.count(0);
    for (let call = 0; call < calls; call++) await contender.burst(0);
    contender.close();
  }
}
