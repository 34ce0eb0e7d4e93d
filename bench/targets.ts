import type { Case } from "./case.ts";
import type { Result } from "./measure.ts";

/** Gives the result that differs from the one being judged only as stated, if it was measured. */
type Other = (difference: Partial<Result>) => Result | undefined;

/** Which of Ticketdesk's results a target applies to. By default, all on the demo shop. */
interface Scope {
  transport?: string;
  exceptTransport?: string;
  fromSize?: number;
}

export interface Target extends Scope {
  text: string;
  atLeast?: number;
  atMost?: number;
  againstBaseline?: boolean;
  /** NaN when what it compares with was not measured. */
  figure(result: Result, other: Other): number;
}

/** The baseline cannot be called without a session. */
export const baselineOf = (transport: string) =>
  ({ side: "baseline", transport: transport === "sse" ? "sse" : "session" }) as const;
export const floorOf = { side: "floor", transport: "http" } as const;

/** How many times longer one takes than another: by throughput where there are several clients, else by median. */
export function timesLonger(one?: Result, other?: Result) {
  return one?.perSecond ? other?.perSecond / one.perSecond : one?.median / other?.median;
}

export function othersOf(result: Result, results: Result[]): Other {
  const keys = ["name", "shape", "size", "side", "transport"];
  return (difference) => results.find((other) => keys.every((key) => other[key] === (difference[key] ?? result[key])));
}

export function faster(atLeast: number, scope: Scope = {}): Target {
  const figure = (result, other) => timesLonger(other(baselineOf(result.transport)), result);
  return { text: "speed ÷ the baseline's", atLeast, figure, againstBaseline: true, ...scope };
}

/** Its time, against that of another transport, size, case or side. */
export function within(atMost: number, difference: Partial<Result>, scope: Scope = {}): Target {
  const figure = (result, other) => timesLonger(result, other(difference));
  const text = `time ÷ that of ${Object.values(difference)[0].toLocaleString("en")}`;
  return { text, atMost, figure, ...scope };
}

export function rowsRead(atMost: number): Target {
  return { text: "rows read", atMost, figure: (result) => result.rowsRead };
}

export const pointRead = within(2, floorOf);

export const flatTime = within(1.5, { size: 100_000 }, { fromSize: 1_000_000 });

export const flatRows: Target = {
  text: "rows read ÷ those at 100,000",
  atMost: 1.5,
  fromSize: 1_000_000,
  figure: (result, other) => result.rowsRead / other({ size: 100_000 })?.rowsRead,
};

const networkTargets = [faster(1), faster(2, { transport: "sessionless" })];

/** Over HTTP+SSE the baseline takes only twice the floor, which leaves nothing to halve. */
const twiceAsFast = faster(2, { exceptTransport: "sse" });

/** A case's own targets are for local storage. A shared read has more, unless it sets a speed for every size itself. */
export function targetsOf(each: Case, { network = false, shared = false } = {}): Target[] {
  const isSharedRead = each.baseline && !each.run && !each.floorInserts;
  if (network) return isSharedRead ? networkTargets : [];
  const own = (each.targets ?? []).filter(({ againstBaseline }) => againstBaseline || !shared);
  const setsSpeed = own.some(({ againstBaseline, fromSize }) => againstBaseline && !fromSize);
  return isSharedRead && !setsSpeed ? [...own, twiceAsFast] : own;
}

/** A verdict for each desk and transport that a target applies to; one without a figure if none was measured. */
export function judge(name: string, target: Target, results: Result[]) {
  const { transport, exceptTransport, fromSize = 0, atLeast, atMost } = target;
  const verdicts = results
    .filter((result) => result.name === name && result.side === "ours" && result.shape === "shop")
    .filter((result) => result.size >= fromSize && result.transport === (transport ?? result.transport))
    .filter((result) => result.transport !== exceptTransport)
    .map((result) => {
      const figure = target.figure(result, othersOf(result, results));
      const met = atLeast === undefined ? figure <= atMost : figure >= atLeast;
      return { name, target, result, figure, met, gap: Math.abs(figure / (atLeast ?? atMost) - 1) };
    })
    .filter(({ figure }) => !Number.isNaN(figure));
  return verdicts.length ? verdicts : [{ name, target }];
}
