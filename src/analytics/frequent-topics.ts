import type { Desk } from "../desk/desk.ts";
import { cluesIn } from "./topics/clues.ts";
import { countMentions } from "./topics/mentions.ts";
import { mergeTopics, type Topic } from "./topics/merge.ts";
import { phrasesFor } from "./topics/phrases.ts";
import type { TextSample } from "./topics/sample.ts";

/** What a period's tickets are most often about, going by their subjects. Counts are of all its tickets. */
export async function frequentTopics(desk: Desk, sample: TextSample, limit: number): Promise<Topic[]> {
  const clues = cluesIn(sample.headings).sort((one, other) => other.count - one.count);
  const counted = await countMentions(desk, phrasesFor(clues, { limit, perText: 1 }), sample);
  return mergeTopics(counted)
    .map(({ lead, ...topic }) => topic)
    .sort((one, other) => other.count - one.count);
}
