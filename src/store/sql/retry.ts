const pausesMs = [20, 200];

/** The failures after which Cloudflare's guide to D1 says to try again. D1 does so itself only for single reads. */
function isPassing(error: unknown): boolean {
  return /Network connection lost|caused object to be reset|reset because its code was updated/.test(String(error));
}

/** Tries work again after a passing failure. It must be safe to do twice, as the failed attempt may have taken effect. */
export async function withRetries<Result>(work: () => Promise<Result>): Promise<Result> {
  for (const ms of pausesMs) {
    try {
      return await work();
    } catch (error) {
      if (!isPassing(error)) throw error;
      await scheduler.wait(ms);
    }
  }
  return work();
}
