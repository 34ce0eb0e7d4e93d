import * as z from "zod";
import type { BacklogCounts } from "../../../store/lists/backlog.ts";
import { bands } from "../../../store/lists/backlog.ts";

export const ageBand = z.object({
  age: z.enum([...bands.map(([age]) => age), "over_30_days", "undated"]),
  count: z.number(),
});

export function byAge(counts: BacklogCounts): z.output<typeof ageBand>[] {
  let younger = 0;
  const dated = bands.map(([age, days]) => {
    const count = (counts[`within_${days}`] ?? 0) - younger;
    younger += count;
    return { age, count };
  });
  const { total, undated } = counts;
  return [
    ...dated,
    { age: "over_30_days", count: total - undated - younger },
    ...(undated > 0 ? [{ age: "undated" as const, count: undated }] : []),
  ];
}

export const workload = z.object({
  assignee: z.string().describe("unknown is unassigned."),
  count: z.number(),
  pending: z.number(),
});
