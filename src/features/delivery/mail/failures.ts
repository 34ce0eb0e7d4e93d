import type { MailFailure } from "../../../model/mail-events.ts";
import { writeDirectly } from "../../../store/desk/desk.ts";
import type { Env } from "../../../store/env.ts";
import { markMailFailed } from "../../../store/outbox/deliveries.ts";

/** Shows mails as failed on their tickets. Says of each whether the desk knows of having sent it. */
export async function recordFailures(env: Env, failures: readonly MailFailure[], now: number): Promise<boolean[]> {
  if (failures.length === 0) return [];
  const marked = await writeDirectly(env, ...failures.map((failure) => markMailFailed(failure, now)));
  return marked.map((rows) => rows.length > 0);
}
