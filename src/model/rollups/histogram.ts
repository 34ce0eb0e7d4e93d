/** The longest duration in a bucket is at most this many times the shortest, so their mean is within 1% of any. */
export const bucketRatio = 1.01;

/** Below this many seconds, each second is a bucket. */
const exactBelow = 100;

export function bucketOf(seconds: number): number {
  if (seconds < exactBelow) return seconds;
  return exactBelow + Math.floor(Math.log(seconds / exactBelow) / Math.log(bucketRatio));
}

/** `bucketOf`, in SQL. */
export function bucketSql(seconds: string): string {
  return `iif(${seconds} < ${exactBelow}, ${seconds},
    ${exactBelow} + cast(ln(${seconds} / ${exactBelow}.0) / ${Math.log(bucketRatio)} as integer))`;
}

// A `Map` of buckets would be plainer than the flat arrays below, but it doubles the time that an import spends counting.

/** By bucket, where a fold has put its count; 0 between folds. The span of all dates falls in bucket 2,700. */
const places = new Uint16Array(4096);

/** One entry for each bucket that is not empty. */
function folded(entries: readonly number[]): number[] {
  const totals: number[] = [];
  for (let at = 0; at < entries.length; at += 3) {
    const [bucket, count, sum] = [entries[at] ?? 0, entries[at + 1] ?? 0, entries[at + 2] ?? 0];
    const place = places[bucket];
    if (place) {
      totals[place] = (totals[place] ?? 0) + count;
      totals[place + 1] = (totals[place + 1] ?? 0) + sum;
    } else places[bucket] = totals.push(bucket, count, sum) - 2;
  }
  let kept = 0;
  for (let at = 0; at < totals.length; at += 3) {
    places[totals[at] ?? 0] = 0;
    if (!totals[at + 1] && !totals[at + 2]) continue;
    if (kept < at) totals.copyWithin(kept, at, at + 3);
    kept += 3;
  }
  totals.length = kept;
  return totals;
}

/** Durations in seconds, as a count and a sum per bucket. Stored as `bucket,count,sum,` entries that simply add up. */
export class Histogram {
  count = 0;
  #sum = 0;
  /** As they are stored. An import adds millions, so they are only appended here too, and folded when they are read. */
  #entries: number[] = [];
  #isFolded = true;

  static parse(entries: string): Histogram {
    return new Histogram().addEntries(entries);
  }

  addEntries(entries: string): this {
    this.#addAll(JSON.parse(`[${entries.slice(0, -1)}]`));
    return this;
  }

  merge(other: Histogram): void {
    this.#addAll(other.#totals);
  }

  /** A negative count and sum take durations out again. */
  add(bucket: number, count: number, sum: number): void {
    this.count += count;
    this.#sum += sum;
    this.#entries.push(bucket, count, sum);
    this.#isFolded = false;
  }

  get size(): number {
    return this.#totals.length / 3;
  }

  get mean(): number | null {
    return this.count ? this.#sum / this.count : null;
  }

  countAbove(bucket: number): number {
    const totals = this.#totals;
    let above = 0;
    for (let at = 0; at < totals.length; at += 3) if ((totals[at] ?? 0) > bucket) above += totals[at + 1] ?? 0;
    return above;
  }

  /** Nearest-rank percentiles, in the order asked: 0 is the shortest duration and 100 the longest. */
  percentiles(...percents: number[]): (number | null)[] {
    const totals = this.#totals;
    // A bucket in the high half and its place in the low one, as a typed array sorts without calling back.
    const order = new Uint32Array(this.size).map((_, n) => ((totals[3 * n] ?? 0) << 16) | (3 * n)).sort();
    return percents.map((percent) => {
      let rank = Math.max(1, Math.ceil((percent * this.count) / 100));
      for (const key of order) {
        const at = key & 0xffff;
        const count = totals[at + 1] ?? 0;
        rank -= count;
        if (rank <= 0) return (totals[at + 2] ?? 0) / count;
      }
      return null;
    });
  }

  toString(): string {
    return this.size ? `${JSON.stringify(this.#totals).slice(1, -1)},` : "";
  }

  #addAll(entries: readonly number[]): void {
    for (let at = 0; at < entries.length; at += 3) {
      this.add(entries[at] ?? 0, entries[at + 1] ?? 0, entries[at + 2] ?? 0);
    }
  }

  get #totals(): readonly number[] {
    if (!this.#isFolded) this.#entries = folded(this.#entries);
    this.#isFolded = true;
    return this.#entries;
  }
}
