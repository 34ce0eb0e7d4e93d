import { describe, expect, test } from "vitest";
import { carrierDelay } from "../../../src/features/demo/incidents.ts";
import { Shop } from "../../../src/features/demo/shop.ts";
import { dayMs } from "../../../src/model/time/zone.ts";
import { demoNow, openDemo } from "../../support/demo.ts";
import { openDesk } from "../../support/desk.ts";

const now = Date.parse(demoNow);
const tickets = new Shop({ now }).tickets();
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const week = (all, weeksAgo) => all.filter(({ created_at }) => Math.floor((now - created_at) / dayMs / 7) === weeksAgo);

describe("the generator", () => {
  test("makes a slice without what precedes it, and another shop from another seed", () => {
    expect(new Shop({ now }).tickets(3900, 5000)).toEqual(tickets.slice(3900));
    expect(new Shop({ now, seed: 2 }).ticket(3900)).not.toEqual(tickets[3900]);
    expect(new Shop({ now, count: 1_000_000 }).ticket(999_999).created_at).toBeGreaterThan(now - dayMs);
  });

  test.for([1, 7, 300, 4000])("gives %i tickets in order, whose facts agree with their conversations", (count) => {
    const all = new Shop({ now, count, seed: count }).tickets();
    const times = all.map(({ created_at }) => created_at);
    expect(times).toHaveLength(count);
    expect(times).toEqual(times.toSorted());
    for (const ticket of all) {
      const { created_at, messages, status } = ticket;
      const moments = [created_at, ...messages.map((message) => message.created_at), now];
      const replies = messages.filter(({ kind }) => kind === "reply");
      const unanswered = messages.slice(messages.indexOf(replies.at(-1)) + 1).find(({ kind }) => kind === "customer");
      const finished = status === "resolved" || status === "closed";
      expect([moments, ticket.first_reply_at, ticket.resolved_at, ticket.waiting_since]).toEqual([
        moments.toSorted(),
        replies[0]?.created_at ?? null,
        finished ? replies.at(-1).created_at : null,
        replies.length ? (unanswered?.created_at ?? null) : created_at,
      ]);
      expect(ticket.pauses.at(-1)?.[1] === null).toBe(status === "pending");
      expect(finished || ticket.satisfaction_score === null).toBe(true);
    }
  });

  test("leaves no phrase unfinished, and seldom repeats one", () => {
    const texts = tickets.flatMap((ticket) => [
      ticket.subject,
      ticket.description,
      ...ticket.messages.map(({ body }) => body),
    ]);
    expect(texts.filter((text) => /[{}|$]|\?[a-z]|^$/.test(text))).toEqual([]);
    expect(new Set(tickets.map(({ description }) => description)).size).toBeGreaterThan(3900);
  });

  test("an order has one customer, product and carrier, and some have two tickets at once", () => {
    const orders = [...Map.groupBy(tickets, ({ order_no }) => order_no)].filter(([order]) => order);
    const varies = (group, fact) => new Set(group.map((ticket) => ticket[fact]).filter(Boolean)).size > 1;
    const facts = ["customer_email", "product", "carrier"];
    expect(orders.filter(([, group]) => facts.some((fact) => varies(group, fact)))).toEqual([]);
    const backlog = orders.map(([, group]) => group.filter(({ resolved_at }) => resolved_at === null));
    expect(backlog.some((group) => group.length > 1 && !varies(group, "issue_type"))).toBe(true);
  });

  test("the incidents show in the last week, unless they are replaced", () => {
    const mentions = (all, words) => all.filter(({ description }) => words.test(description));
    const refunds = (weeksAgo) => week(tickets, weeksAgo).filter(({ issue_type }) => issue_type === "Refund").length;
    const rating = (weeksAgo) => mean(week(tickets, weeksAgo).flatMap((ticket) => ticket.satisfaction_score ?? []));
    expect(mentions(week(tickets, 0), /sorting hub|转运中心/)).toHaveLength(80);
    expect(mentions(week(tickets, 0), /E4102|gateway|网关/)).toHaveLength(35);
    expect(refunds(0)).toBeGreaterThan(refunds(1) * 1.5);
    expect(rating(0)).toBeLessThan(rating(1) - 0.3);

    const incidents = [{ ...carrierDelay, tickets: 31, daysAgo: [14, 7], language: "zh", assignee: "Tom" }];
    const planted = new Shop({ now, count: 1000, days: 28, incidents }).tickets();
    expect(mentions(planted, /sorting hub|E4102|漏水/)).toEqual([]);
    expect(mentions(week(planted, 1), /转运中心/)).toHaveLength(31);
  });
});

describe("POST /api/demo", () => {
  test("fills an empty desk once, with a backlog that is partly overdue", async () => {
    const desk = await openDemo();
    const { total, satisfaction } = await desk.call("get_ticket_statistics");
    expect([total, satisfaction.count]).toEqual([4000, tickets.filter((ticket) => ticket.satisfaction_score).length]);
    expect(await desk.call("get_ticket_detail", { ticket_no: "TD-2500" })).toMatchObject({
      description: tickets[2499].description,
      message_count: tickets[2499].messages.length,
    });
    const deadlines = await desk.sql("select distinct due_at < ? as overdue from tickets where due_at order by 1", now);
    expect(deadlines).toEqual([{ overdue: 0 }, { overdue: 1 }]);
    expect(await desk.sql("select distinct action, demo from changes, desk")).toEqual([{ action: "demo", demo: 1 }]);
    expect((await desk.fetch("/api/demo", { json: {} })).status).toBe(409);
  });

  test("of two requests at once, one fills the desk, in its language, through a lost answer", async () => {
    const desk = await openDesk({ settings: { language: "zh" } });
    await desk.fail({ binding: "DB", when: "after", matching: "insert into changes" });
    const responses = await Promise.all([1, 2].map(() => desk.fetch("/api/demo", { json: { count: 1100 } })));
    expect(responses.map(({ status }) => status).sort()).toEqual([202, 409]);
    await desk.jobsDone();
    const { total, by_type } = await desk.call("get_ticket_statistics");
    expect([total, by_type[0].value]).toEqual([1100, "物流查询"]);
  });

  test("never marks a real desk as a demo", async () => {
    const desk = await openDesk({ tickets: [{ subject: "Real" }], transport: null });
    const statusOf = async (path, init) => (await desk.fetch(path, init)).status;
    expect(await statusOf("/api/demo", { json: {} })).toBe(409);
    expect(await statusOf("/api/demo", { json: {}, token: null })).toBe(401);
    expect(await statusOf("/api/settings", { method: "PATCH", json: { demo: true } })).toBe(400);
    for (const json of [{ count: 0 }, { seed: "x" }, { now: "soon" }, { now: "2999-01-01T00:00:00Z" }, { size: 5 }]) {
      expect(await statusOf("/api/demo", { json })).toBe(400);
    }
    expect(await desk.sql("select demo from desk")).toEqual([{ demo: 0 }]);
  });
});
