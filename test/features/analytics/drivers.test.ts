import { describe, expect, test } from "vitest";
import { bruteForce, randomTickets } from "../../support/brute-force.ts";
import { openDesk } from "../../support/desk.ts";

const now = Date.parse("2026-12-16T12:00:00Z");
const [hour, day] = [3_600_000, 86_400_000];
const period = "last_week";
const thisOne = Date.parse("2026-12-07T00:00:00Z");

/** So many tickets in the period (0), or so many weeks before it. `fields` may depend on a ticket's index and creation. */
function week(weeksBefore, count, fields) {
  return Array.from({ length: count }, (_, n) => {
    const created_at = thisOne - weeksBefore * 7 * day + (n % 5) * day + 10 * hour + n;
    return { subject: "Help", created_at, ...(typeof fields === "function" ? fields(n, created_at) : fields) };
  });
}

async function explain(tickets, request, settings = {}) {
  const desk = await openDesk({ now, tickets: tickets.flat(), settings });
  return desk.call("explain_change", { period, ...request });
}

const everyday = (n) => ({ issue_type: ["Delivery", "Refund", "Invoice"][n % 3], channel: n % 2 ? "chat" : "email" });

describe("volume", () => {
  const metric = "volume";

  test.for([0, 1])("the group with extra tickets %i weeks before comes first, with examples", async (weeksBefore) => {
    const extra = week(weeksBefore, 60, (n) => ({ ...everyday(n), carrier: "北线物流", subject: "包裹滞留" }));
    const usual = [0, 1, 2, 3].map((n) => week(n, 60, everyday));
    const result = await explain([...usual, extra], { metric });
    const change = weeksBefore ? -60 : 60;
    expect(result).toMatchObject({ change, significant: true, verdict: "driven_change" });
    expect(result.drivers).toMatchObject([{ dimension: "carrier", value: "北线物流", contribution: change }]);
    expect(result.drivers[0].examples.map(({ subject }) => subject)).toEqual(Array(3).fill("包裹滞留"));
  });

  test("of two groups that stand out, the one that accounts for more comes first", async () => {
    const usual = [0, 1, 2, 3].map((n) => week(n, 300, everyday));
    const extra = [week(0, 110, { issue_type: "Refund" }), week(0, 25, { issue_type: "Recall" })];
    const { drivers } = await explain([...usual, ...extra], { metric });
    expect(drivers.filter(({ significant }) => significant).map(({ value }) => value)).toEqual(["Refund", "Recall"]);
  });

  test("a small change is called normal, in the desk's language", async () => {
    const result = await explain([week(0, 108, everyday), week(1, 100, everyday)], { metric }, { language: "zh" });
    expect(result).toMatchObject({ current: 108, previous: 100, significant: false, verdict: "normal_variation" });
    expect(result.summary).toContain("正常波动");
  });

  test("growth of everything blames no group, and is normal on a desk that always swings so", async () => {
    const steady = [180, 90, 92, 88, 90, 91].map((count, n) => week(n, count, everyday));
    expect(await explain(steady, { metric })).toMatchObject({ verdict: "broad_change", drivers: [] });
    const swinging = [180, 90, 170, 80, 190, 90].map((count, n) => week(n, count, everyday));
    expect(await explain(swinging, { metric })).toMatchObject({ verdict: "normal_variation" });
  });

  test("a rise from before the desk's first ticket is not called one", async () => {
    const friday = week(1, 100, everyday).filter((_, n) => n % 5 === 4);
    const result = await explain([week(0, 100, everyday), friday], { metric });
    expect(result).toMatchObject({ change: null, significant: false, verdict: "short_history" });
  });

  test("new tickets that nobody has taken yet are no driver", async () => {
    const tickets = [week(0, 100, (n) => ({ assignee: n < 90 ? "Mei" : null })), week(1, 100, { assignee: "Mei" })];
    expect(await explain(tickets, { metric })).toMatchObject({ verdict: "normal_variation" });
  });
});

describe("averages", () => {
  const rated = (product, satisfaction_score) => ({ product, satisfaction_score });

  test("more of a badly rated product is mix; a product rated worse is within", async () => {
    const before = [week(1, 90, rated("Lamp", 5)), week(1, 10, rated("Kettle", 2))];
    const mixed = [week(0, 50, rated("Lamp", 5)), week(0, 50, rated("Kettle", 2))];
    const { change, drivers } = await explain([...before, ...mixed], { metric: "satisfaction" });
    expect(change).toBe(-1.2);
    expect(drivers.find(({ value }) => value === "Kettle")).toMatchObject({ mix: -1.08, within: 0 });
    expect(drivers).toHaveLength(1);

    const worse = [
      week(0, 90, { ...rated("Lamp", 3), satisfaction_comment: "Dim\u200b" }),
      week(0, 10, rated("Kettle", 2)),
    ];
    expect((await explain([...before, ...worse], { metric: "satisfaction" })).drivers).toMatchObject([
      { value: "Lamp", mix: 0, within: -1.8, examples: Array(3).fill({ score: 3, comment: "Dim" }) },
    ]);
  });

  test("examples have different comments", async () => {
    const unhappy = (n) => ({ ...rated("Kettle", n < 2 ? 2 : 1), satisfaction_comment: ["漏水", "Late"][n] ?? "Bad" });
    const { drivers } = await explain(
      [week(0, 20, unhappy), week(1, 20, rated("Kettle", 5)), ...[0, 1].map((n) => week(n, 20, rated("Lamp", 5)))],
      { metric: "satisfaction" },
    );
    expect(drivers[0].examples.map(({ comment }) => comment)).toEqual(["Bad", "Late", "漏水"]);
  });

  test("a sure but trivial shift is no driver, and the group behind most of the change is one", async () => {
    /** Of every hundred ratings, `low` are 1 and the rest 5. */
    const ratings = (weeksBefore, count, issue_type, low) =>
      week(weeksBefore, count, (n) => ({ issue_type, satisfaction_score: (n * low) % 100 < low ? 1 : 5 }));
    const others = (weeksBefore, low) => [..."ABCDEF"].flatMap((type) => ratings(weeksBefore, 100, type, low));
    const before = [ratings(1, 200, "Orders", 30), ratings(1, 60, "Phones", 40), others(1, 20)];
    const after = [ratings(0, 200, "Orders", 14), ratings(0, 10, "Phones", 40), others(0, 18)];
    const { verdict, drivers } = await explain([...before, ...after], { metric: "satisfaction" });
    expect(verdict).toBe("driven_change");
    expect(drivers).toMatchObject([{ value: "Orders", significant: true }]);
  });

  test("a slight rise is within normal variation while the slow tickets have yet to be rated", async () => {
    const resolved = (low) => (n, at) => ({
      status: "resolved",
      resolved_at: at + hour,
      satisfaction_score: n < low ? 1 : 5,
    });
    const verdictWith = async (others) =>
      (await explain([week(1, 200, resolved(50)), week(0, 100, resolved(11)), others], { metric: "satisfaction" }))
        .verdict;
    expect(await verdictWith(week(0, 100, { status: "open" }))).toBe("normal_variation");
    const unrated = week(0, 100, (_, at) => ({ status: "resolved", resolved_at: at + hour }));
    expect(await verdictWith(unrated)).toBe("broad_change");
  });

  test("a complaint that came with five stars is no example of a rise", async () => {
    const [praise, complaint] = ["Lovely, thanks", "Terrible service, never again"];
    const said = (product, score, satisfaction_comment) => ({ ...rated(product, score), satisfaction_comment });
    const tickets = [
      ...[0, 1].map((n) => week(n, 30, said("Lamp", 5, praise))),
      week(1, 30, said("Kettle", 1, complaint)),
      week(0, 30, (n) => said("Kettle", 5, n === 29 ? "Terrible, never again" : praise)),
    ];
    const { drivers } = await explain(tickets, { metric: "satisfaction" });
    expect(drivers[0].examples.map(({ comment }) => comment)).toEqual([praise, praise, praise]);
  });

  test("a small sample is flagged and comes last, however extreme", async () => {
    const before = [week(1, 60, rated("Lamp", 5)), week(1, 300, rated("Fan", 5)), week(1, 6, rated("Tent", 5))];
    const after = [
      week(0, 60, (n) => rated("Lamp", n < 8 ? 3 : 5)),
      week(0, 300, rated("Fan", 5)),
      week(0, 6, rated("Tent", 1)),
    ];
    const { drivers } = await explain([...before, ...after], { metric: "satisfaction" });
    expect(drivers).toMatchObject([{ value: "Lamp" }, { value: "Tent", small_sample: true, significant: false }]);
  });

  const replied = (slowness) => (n, at) => {
    const assignee = n % 2 ? "Mei" : "Tom";
    return { assignee, first_reply_at: at + (1 + (n % 10)) * hour * slowness[assignee] };
  };

  test("a slower median is put down to whoever got slower", async () => {
    const tickets = [week(1, 120, replied({ Mei: 1, Tom: 1 })), week(0, 120, replied({ Mei: 1, Tom: 10 }))];
    const { change, drivers } = await explain(tickets, { metric: "first_reply" });
    expect(change).toBe(5);
    expect(drivers).toMatchObject([{ value: "Tom", contribution: 5, significant: true }]);
  });

  test("quick replies are no improvement while the other tickets still wait", async () => {
    const before = week(1, 200, replied({ Mei: 1, Tom: 20 }));
    const quick = week(0, 100, replied({ Mei: 1, Tom: 1 }));
    const metric = "first_reply";
    expect(await explain([before, quick], { metric })).toMatchObject({ significant: true });
    const waiting = week(0, 100, { status: "open" });
    expect(await explain([before, quick, waiting], { metric })).toMatchObject({
      significant: false,
      verdict: "too_early",
    });
  });
});

test("every metric's figures equal a brute-force calculation", async () => {
  // Random groups all grow alike, and so would leave the backlog without a driver.
  const tickets = (await randomTickets(6, 900, now)).map((ticket) =>
    ticket.status === "open" && ticket.created_at >= thisOne ? { ...ticket, issue_type: "Recall" } : ticket,
  );
  const desk = await openDesk({ now, tickets });
  const oracle = bruteForce(tickets, "UTC", now);
  const windows = [thisOne, thisOne - 7 * day].map((start) => [start, start + 7 * day - 1]);
  const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
  const counts = ["volume", "resolved", "backlog"];
  const means = ["satisfaction", "sla_attainment", "reopen_rate"];
  for (const metric of [...counts, ...means, "first_reply", "resolution"]) {
    let checked = 0;
    for (const filters of [{}, { tag: "vip" }, { channel: "chat" }]) {
      const result = await desk.call("explain_change", { metric, period, ...filters });
      const { total } = await desk.call("analyze_tickets", { metric, period, compare: true, ...filters });
      expect([result.current, result.previous]).toEqual([total.value, total.previous.value]);
      for (const driver of result.drivers) {
        const [after, before] = windows.map((window) =>
          oracle({ metric, group_by: driver.dimension, filters }, window),
        );
        const [is, was] = [after, before].map(({ groups }) => groups.get(driver.value.toLowerCase()) ?? []);
        expect([driver.current_count, driver.previous_count]).toEqual([is.length, was.length]);
        const pull = (numbers, all) => numbers.reduce((sum, n) => sum + n - mean(before.total), 0) / all.length;
        if (counts.includes(metric)) expect(driver.contribution).toBe(is.length - was.length);
        if (means.includes(metric))
          expect(driver.contribution).toBeCloseTo(pull(is, after.total) - pull(was, before.total), 2);
        checked++;
      }
    }
    expect(checked, metric).toBeGreaterThan(0);
  }
});

test("an empty period has no drivers, and bad input names what is valid", async () => {
  const desk = await openDesk({ now, tickets: week(0, 3, { issue_type: "Refund", satisfaction_score: 4 }) });
  const ask = (request) => desk.call("explain_change", { metric: "satisfaction", period, ...request });
  expect(await ask()).toMatchObject({ current: 4, previous: null, change: null, verdict: "no_data", drivers: [] });
  expect(await ask({ metric: "volume", period: "2030-01" })).toMatchObject({ verdict: "no_data" });
  await expect(ask({ period: "soon" })).rejects.toThrow("last_7_days");
  await expect(ask({ metric: "joy" })).rejects.toThrow("reopen_rate");
  await expect(ask({ issue_type: "Refnd" })).rejects.toThrow('"Refund"');
});
