import { keywordsOf } from "../../model/search/keywords.ts";
import type { Desk } from "../desk/desk.ts";
import { newestTicket } from "../tickets/load.ts";
import { latestMatching } from "./matches.ts";

const maxKeywords = 32;
const ticketsPerProbe = 50;
const maxCandidates = 60;

export interface Lookalikes {
  /** The tickets that share the most telling words with the text. */
  ids: number[];
  /** From 0 to 1: the words shared, weighted by rarity, as a share of those in both texts. */
  similarityTo(other: string): number;
}

/**
 * Looks only at the latest few tickets that have each keyword, or each three in a row. How far back those few reach
 * also tells how rare a keyword is, without counting all that have it.
 */
export async function lookalikesOf(desk: Desk, text: string): Promise<Lookalikes> {
  const all = keywordsOf(text);
  const keywords = all.slice(0, maxKeywords);
  const threes = keywords.flatMap((_, n) => (n % 3 === 0 ? [keywords.slice(n, n + 3)] : []));
  const probes = keywords.length > 0 ? [...keywords.map((keyword) => [keyword]), ...threes, keywords] : [];
  const matches = probes.map((words) => `{heading description}: (${words.map((word) => `"${word}"`).join(" ")})`);
  const [found, [latest]] = await desk.read(latestMatching(matches, ticketsPerProbe), newestTicket);
  const scores = new Map<number, number>();
  const rarities = found.map(({ hits }) => {
    const ids: number[] = JSON.parse(hits);
    const span = (latest?.id ?? 0) + 1 - (ids.length < ticketsPerProbe ? 1 : Math.min(...ids));
    const rarity = Math.log(1 + span / Math.max(1, ids.length));
    for (const id of ids) scores.set(id, (scores.get(id) ?? 0) + rarity);
    // A word that no other ticket has, such as a tracking number, says nothing about which of them is nearest.
    return ids.length > 1 ? rarity : Math.LN2;
  });
  const weights = new Map(keywords.map((keyword, n) => [keyword, rarities[n] ?? 0]));
  const usual = [...weights.values()].reduce((sum, weight) => sum + weight, 0) / weights.size;
  const weigh = (words: string[]): number => words.reduce((sum, word) => sum + (weights.get(word) ?? usual), 0);
  const own = new Set(all);
  return {
    ids: [...scores]
      .sort(([a, one], [b, other]) => other - one || b - a)
      .slice(0, maxCandidates)
      .map(([id]) => id),
    similarityTo(other) {
      const theirs = keywordsOf(other);
      return (2 * weigh(theirs.filter((word) => own.has(word)))) / (weigh(all) + weigh(theirs)) || 0;
    },
  };
}
