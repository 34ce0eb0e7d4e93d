import { wakeOutboxWorker } from "../../store/outbox/enqueue.ts";
import { lanesInUse } from "../delivery/kinds.ts";
import type { UpgradeTask } from "./task.ts";

/** Under `wrangler dev` an object loses its alarm when its class is renamed, and what it had queued would wait. */
export const wakeOutbox: UpgradeTask = {
  async step(desk, { checkpoint }) {
    await Promise.all(lanesInUse(desk).map((lane) => wakeOutboxWorker(desk.env, lane)));
    await desk.write(...checkpoint({ state: undefined, progress: 0, done: true }));
  },
};
