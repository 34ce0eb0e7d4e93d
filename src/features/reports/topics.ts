import type { Period } from "../../model/time/period.ts";
import { upsetSince } from "../../store/analytics/text-samples.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { type EmergingIssues, emergingIn } from "../analytics/emerging-issues.ts";
import { frequentTopics } from "../analytics/frequent-topics.ts";
import type { Topic } from "../analytics/topics/merge.ts";
import { readSamples } from "../analytics/topics/sample.ts";
import { RevisionCache } from "./revision-cache.ts";

export interface Topics {
  emerging: EmergingIssues["topics"];
  frequent: Topic[];
}

/** How many tickets are read: enough for a topic that a fiftieth of them have. */
const sampleSize = 600;
const maxEmerging = 5;
/** Most frequent topics have an article already, and each may be counted once in either language. */
const maxFrequent = 20;

/** An isolate's latest topics, each with the data version up to which it is known to hold. They never go to KV. */
const held = new RevisionCache<Topics & { version: number }>();

async function mine(desk: Desk, period: Period): Promise<Topics> {
  const samples = await readSamples(desk, period, sampleSize);
  const [{ topics }, frequent] = await Promise.all([
    emergingIn(desk, samples, maxEmerging),
    frequentTopics(desk, samples.current, maxFrequent),
  ]);
  return { emerging: topics, frequent };
}

/** A period's topics. They are most of a report's work, and replies, notes, statuses and the clock leave them alone. */
export async function topicsIn(desk: Desk, period: Period): Promise<Topics> {
  if (desk.state.restoring) return mine(desk, period);
  const key = [period.start, period.end].join();
  const known = held.get(desk, key);
  const holds = known && (await desk.read(upsetSince(known.version, period)))[0].length === 0;
  const topics = holds ? known : await mine(desk, period);
  held.set(desk, key, { ...topics, version: desk.state.version });
  return topics;
}
