import type { Case } from "../case.ts";
import { faster, flatTime } from "../targets.ts";

const fromRollups = [faster(40, { fromSize: 100_000 }), flatTime];

const report = "tickets://report";

const reportAfterWrite: Case = {
  resource: report,
  // The desk has been reported on before, and the note ends that rendering.
  async args(desk) {
    await desk.prime(report);
    await desk.addNote();
  },
  baseline: true,
  writes: true,
  targets: [faster(1), faster(20, { fromSize: 100_000 })],
};

export default [
  {
    tool: "get_ticket_statistics",
    baseline: ({ total, satisfaction }) => [total, satisfaction.count],
    targets: fromRollups,
  },
  { name: "get_ticket_statistics, 30 days", tool: "get_ticket_statistics", args: { period: "last_30_days" } },
  { tool: "analyze_resolution_time", baseline: ({ count }) => count, targets: fromRollups },
  { name: "analyze_resolution_time, 30 days", tool: "analyze_resolution_time", args: { period: "last_30_days" } },
  { resource: "tickets://stats/weekly" },
  // The baseline caches nothing, so it has no answer to set beside this one.
  { name: "tickets://report, cached", resource: report, args: (desk) => desk.prime(report), targets: [flatTime] },
  { ...reportAfterWrite, name: "tickets://report, after a write" },
  { ...reportAfterWrite, name: "tickets://report, after a write, empty isolate", emptyIsolate: true },
  { prompt: "analyze_priority_tickets" },
  { prompt: "customer_satisfaction_analysis" },
] satisfies Case[];
