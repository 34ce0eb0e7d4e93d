import { forCaller } from "../../model/errors/desk-error.ts";
import type { Period } from "../../model/time/period.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { loadState } from "../../store/desk/desk.ts";
import { kvPauseMs } from "../../store/env.ts";
import type { EmergingIssues } from "../analytics/emerging-issues.ts";
import type { Driver } from "../analytics/explanation.ts";
import type { Topic } from "../analytics/topics/merge.ts";
import { RevisionCache } from "./revision-cache.ts";
import { WriteBudget } from "./write-budget.ts";

const maxPeriods = 8;
const keptSeconds = 2 * 86_400;

/**
 * Topics quote customers. All periods share one key, so that an erasure can delete it by name: KV may take a minute to
 * list a new one.
 */
export const topicsKey = "topics";

/** What a report says of a period's texts. Mining them is most of its work, so they have an "as of" of their own. */
export interface Topics {
  emerging: EmergingIssues["topics"];
  frequent: Topic[];
  /** The comments that show what moved satisfaction. */
  comments: Pick<Driver, "dimension" | "value" | "examples">[];
  /** When they were last known to be exact, the data version then, and how many tickets the period had. */
  at: number;
  version: number;
  tickets: number;
}

interface Kept {
  revision: string;
  periods: [key: string, Topics][];
}

const inMemory = new RevisionCache<Topics>();
const budget = new WriteBudget();

export const keyOfPeriod = ({ start, end }: Period): string => `${start}..${end}`;

async function periodsInKv({ env, state }: Desk): Promise<Kept["periods"]> {
  const kept = await env.CACHE.get<Kept>(topicsKey, "json").catch((error) => void forCaller(error));
  return kept?.revision === state.revision ? kept.periods : [];
}

export async function keptTopics(desk: Desk, period: Period): Promise<Topics | undefined> {
  const key = keyOfPeriod(period);
  const topics = inMemory.get(desk, key) ?? new Map(await periodsInKv(desk)).get(key);
  if (topics) inMemory.set(desk, key, topics);
  return topics;
}

export function keepTopics(desk: Desk, period: Period, topics: Topics): void {
  const { env, state } = desk;
  const key = keyOfPeriod(period);
  inMemory.set(desk, key, topics);
  budget.spend(desk, async (cache) => {
    const others = (await periodsInKv(desk)).filter(([other]) => other !== key);
    const kept: Kept = { revision: state.revision, periods: [...others.slice(1 - maxPeriods), [key, topics]] };
    await cache.put(topicsKey, JSON.stringify(kept), { expirationTtl: keptSeconds });
    // An erasure that ended while these were being mined has emptied the cache already.
    if ((await loadState({ env })).revision === state.revision) return;
    await scheduler.wait(kvPauseMs);
    await cache.delete(topicsKey);
  });
}
