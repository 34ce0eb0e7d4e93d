import { countingImports, markImportedAsFinished, nthTicketAfter } from "../../store/upgrade/unknown-reopens.ts";
import type { UpgradeTask } from "./task.ts";

const ticketsPerStep = 5000;

interface Marking {
  /** The imports whose files counted reopenings. */
  counting: string[];
  through: number;
}

/** Marks the tickets that were imported as finished, from files that did not say whether they had been reopened. */
export const markUnknownReopens: UpgradeTask<Marking> = {
  async step(desk, { state, portion, checkpoint }) {
    if (!state) {
      const [imports] = await desk.read(countingImports);
      await desk.write(
        ...checkpoint({ state: { counting: imports.map(({ job_id }) => job_id), through: 0 }, progress: 0 }),
      );
      return;
    }
    const [[last]] = await desk.read(nthTicketAfter(state.through, portion(ticketsPerStep)));
    const through = last?.id ?? Number.MAX_SAFE_INTEGER;

    await desk.write(
      markImportedAsFinished(state.through, through, state.counting),
      ...checkpoint({ state: { ...state, through }, progress: 0, done: !last }),
    );
  },
};
