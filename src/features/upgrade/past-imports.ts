import { ownSource } from "../../store/import/history.ts";
import { forgetImport } from "../../store/import/past-imports.ts";
import { importJobsAfter } from "../../store/upgrade/past-imports.ts";
import type { ImportState } from "../import/state.ts";
import type { UpgradeTask } from "./task.ts";

const jobsPerStep = 10;

/** Remembers how earlier imports read their files, from their jobs. An erasure has taken columns and rules from those. */
export const rememberPastImports: UpgradeTask<number> = {
  async step(desk, { state: after = 0, checkpoint }) {
    const { rememberImport } = await import("../import/matching/past-imports.ts");
    const { sourceOf } = await import("../import/rows/plan.ts");

    const [jobs] = await desk.read(importJobsAfter(after, jobsPerStep));
    const records = jobs.flatMap(({ id, state, stands }) => {
      const { plan, options }: ImportState = JSON.parse(state);
      if (!plan) return [];
      const columns = plan.columns ?? [];
      const layout = plan.own ? ownSource : options.source && columns.length ? sourceOf(columns) : plan.source;
      return [rememberImport(id, { ...plan, columns }, layout, options, true), ...(stands ? [] : forgetImport(id))];
    });
    const done = jobs.length < jobsPerStep;
    await desk.write(...records, ...checkpoint({ state: jobs.at(-1)?.place, progress: 0, done }));
  },
};
