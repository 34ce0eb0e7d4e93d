import { isUnspaced, scan } from "../../../model/search/tokens.ts";
import { golden } from "../../../store/analytics/text-samples.ts";

/** A pair of Chinese characters, a word, or two words in a row: the seed from which a phrase is grown. */
export interface Clue {
  /** Its tokens, with a space between two words. */
  key: string;
  /** How many texts have it, and how many of those that it is compared with. */
  count: number;
  before: number;
  /** A few of its places, from all over the period: a text, and the offsets at which its first and last token start. */
  places: { text: string; first: number; last: number }[];
}

interface Tally extends Clue {
  lastText: number;
  /** For a word, the pairs that it opens, by their second word. That spares joining the two at every place. */
  pairs: Map<string, Tally> | undefined;
}

const maxPlaces = 10;
const minTexts = 3;

function add(known: Map<string, Tally>, token: string, key: string, isWord: boolean): Tally {
  const tally = { key, count: 0, before: 0, places: [], lastText: -1, pairs: isWord ? new Map() : undefined };
  known.set(token, tally);
  return tally;
}

/** The clues that at least three of the texts have. */
export function cluesIn(texts: readonly string[], earlier: readonly string[] = []): Clue[] {
  const tokens = new Map<string, Tally>();
  const clues: Clue[] = [];

  function count(tally: Tally, index: number, first: number, last: number): void {
    if (tally.lastText === index) return;
    tally.lastText = index;
    // The first place is not kept, as most clues never have a second.
    const slot = tally.count <= maxPlaces ? tally.count - 1 : (Math.imul(index, golden) >>> 8) % tally.count;
    if (slot >= 0 && slot < maxPlaces) tally.places[slot] = { text: texts[index] ?? "", first, last };
    if (++tally.count === minTexts) clues.push(tally);
  }

  function countBefore(tally: Tally | undefined, index: number): void {
    if (!tally || tally.lastText === ~index) return;
    tally.lastText = ~index;
    tally.before++;
  }

  texts.forEach((text, index) => {
    let previous: Tally | undefined;
    let previousAt = 0;
    scan(text, (token, at) => {
      const tally = tokens.get(token) ?? add(tokens, token, token, !isUnspaced(token));
      const pairs = tally.pairs && previous?.pairs;
      if (tally.pairs) count(tally, index, at, at);
      else if (token.length > 1) count(tally, index, at, at + 1);
      if (pairs)
        count(pairs.get(token) ?? add(pairs, token, `${previous?.key} ${token}`, false), index, previousAt, at);
      previous = tally;
      previousAt = at;
    });
  });

  earlier.forEach((text, index) => {
    let previous: Tally | undefined;
    scan(text, (token) => {
      const tally = tokens.get(token);
      countBefore(tally, index);
      countBefore(previous?.pairs?.get(token), index);
      previous = tally;
    });
  });
  return clues;
}
