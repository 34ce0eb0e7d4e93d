import { recordFailures } from "../../features/delivery/mail/failures.ts";
import { failureIn } from "../../model/mail-events.ts";
import { minuteMs } from "../../model/time/zone.ts";
import type { Env } from "../../store/env.ts";

/** An event can overtake the desk's own record of sending. After this long, the mail was some other program's. */
const waitForRecordMs = 10 * minuteMs;

/** The Worker's `queue` handler, for Cloudflare's delivery events. If it throws, the queue offers them all again. */
export async function receiveMailEvents({ messages }: MessageBatch, env: Env): Promise<void> {
  const now = Date.now();
  const failures = messages.flatMap((message) => {
    const failure = failureIn(message.body);
    return failure ? { ...failure, message } : [];
  });
  const known = await recordFailures(env, failures, now);
  for (const [index, { message }] of failures.entries()) {
    if (!known[index] && now - message.timestamp.getTime() < waitForRecordMs) message.retry({ delaySeconds: 60 });
  }
}
