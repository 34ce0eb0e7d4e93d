import type { Desk } from "../../store/desk/desk.ts";
import type { IndexName } from "../../store/doctor/indexes.ts";
import { indexes, lastOwner, ownerSizes } from "../../store/doctor/indexes.ts";
import type { IdRange } from "../../store/search/upkeep.ts";

const itemsPerStep = 500;
/** A step holds its text several times over, and writes it in statements of a limited size. */
const bytesPerStep = 1_500_000;

/** How far a job has got through an index. What comes after `last` was written since the job began. */
export interface Walk {
  index: IndexName;
  through: number;
  last: number;
}

export async function startWalks(desk: Desk): Promise<Walk[]> {
  const names = Object.keys(indexes) as IndexName[];
  const ends = await desk.read(...names.map(lastOwner));
  return names.map((index, n) => ({ index, through: -1, last: ends[n]?.[0]?.last ?? 0 }));
}

/** Takes the first unfinished walk one step on. Undefined once all are finished. */
export async function walkOn(
  desk: Desk,
  walks: readonly Walk[],
  portion: (full: number) => number,
): Promise<{ index: IndexName; range: IdRange; count: number; walks: Walk[] } | undefined> {
  const walk = walks.find(({ through, last }) => through < last);
  if (!walk) return undefined;
  const { index, through, last } = walk;
  const limit = portion(itemsPerStep);
  const [items] = await desk.read(ownerSizes(index, through, last, limit));
  let bytes = 0;
  const taken = items.filter((item, n) => {
    bytes += item.bytes;
    return n === 0 || bytes <= bytesPerStep;
  });
  const to = taken.length === items.length && items.length < limit ? last : (taken.at(-1)?.id ?? last);
  return {
    index,
    range: { from: through + 1, to },
    count: taken.length,
    walks: walks.map((each) => (each === walk ? { ...walk, through: to } : each)),
  };
}

export function progressOf(walks: readonly Walk[]): { progress: number; total: number } {
  const sum = (of: (walk: Walk) => number): number => walks.reduce((total, walk) => total + of(walk) + 1, 0);
  return { progress: sum(({ through }) => through), total: sum(({ last }) => last) };
}
