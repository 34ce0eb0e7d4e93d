import { expect, test } from "vitest";
import { Random } from "../../../src/features/demo/random.ts";
import { openDesk } from "../../support/desk.ts";

const now = Date.parse("2026-11-04T12:00:00Z");
const hour = 3_600_000;
const random = new Random(15);

/** Forty agents with 3 to 42 tickets each. An order has the tickets of one agent, and has no rollups. */
const tickets = Array.from({ length: 40 }, (_, agent) => {
  const [skill, pace] = [random.below(4), 1 + random.below(30)];
  return Array.from({ length: agent + 3 }, () => {
    const created_at = now - (2 + random.below(20)) * 24 * hour;
    return {
      assignee: `Agent ${agent}`,
      order_no: `Agent ${agent}`,
      created_at,
      first_reply_at: created_at + (pace + random.below(9)) * hour,
      satisfaction_score: Math.min(5, 1 + skill + random.below(3)),
    };
  });
}).flat();

const desk = await openDesk({ now, tickets });

const twins = {
  volume: (own) => own.length,
  satisfaction: (own) => Number((own.reduce((sum, each) => sum + each.satisfaction_score, 0) / own.length).toFixed(3)),
  first_reply: (own) =>
    own.map((each) => (each.first_reply_at - each.created_at) / hour).sort((a, b) => a - b)[
      Math.ceil(own.length / 2) - 1
    ],
};

function ascending(metric: string, minCount: number): number[] {
  return [...Map.groupBy(tickets, ({ assignee }) => assignee).values()]
    .filter((own) => own.length >= minCount)
    .map(twins[metric])
    .sort((a, b) => a - b);
}

const valuesOf = ({ rows }) => rows.filter(({ group }) => group !== "(other)").map(({ value }) => value);

test.for(["assignee", "order_no"])("the worst and the best are found among all groups of %s", async (group_by) => {
  for (const metric of Object.keys(twins)) {
    const [lowest, highest] = metric === "satisfaction" ? ["worst", "best"] : ["best", "worst"];
    for (const min_count of [undefined, 1, 30]) {
      const ask = (sort) => desk.call("analyze_tickets", { metric, group_by, sort, min_count, limit: 4 });
      const values = ascending(metric, min_count ?? (metric === "volume" ? 1 : 10));
      const [low, high] = await Promise.all([ask(lowest), ask(highest)]);
      expect(valuesOf(low), `${metric} ${min_count}`).toEqual(values.slice(0, 4));
      expect(valuesOf(high), `${metric} ${min_count}`).toEqual(values.toReversed().slice(0, 4));
      expect(low.rows.reduce((sum, { count }) => sum + count, 0)).toBe(tickets.length);
    }
  }
});

test.for(["assignee", "order_no"])("without a sort, both ends of %s are listed, and it says so", async (group_by) => {
  for (const metric of ["satisfaction", "first_reply"]) {
    const answer = await desk.call("analyze_tickets", { metric, group_by });
    const values = ascending(metric, 10).toReversed();
    expect(valuesOf(answer)).toEqual([...values.slice(0, 10), ...values.slice(-10)]);
    expect(answer.ranking).toBe(
      "Ranked over all groups, highest value first. Both ends are listed, 20 groups at most. Groups with a sample under 10 come last.",
    );
  }
});

test("largest goes by the sample, whatever the value", async () => {
  const question = { metric: "first_reply", group_by: "assignee", sort: "largest", limit: 2 };
  const { rows } = await desk.call("analyze_tickets", question);
  expect(rows.map(({ group }) => group)).toEqual(["Agent 39", "Agent 38", "(other)"]);
});

test("days are ranked too, when a sort is given", async () => {
  const answer = await desk.call("analyze_tickets", { metric: "volume", group_by: "day", sort: "largest", limit: 3 });
  const daily = [...Map.groupBy(tickets, ({ created_at }) => created_at).values()].map(({ length }) => length);
  expect(answer.rows.map(({ value }) => value)).toEqual(daily.sort((a, b) => b - a).slice(0, 3));
});
