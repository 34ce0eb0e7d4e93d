import * as fc from "fast-check";
import { expect, test } from "vitest";
import { settingsSchema } from "../../../src/model/settings.ts";
import { clockOf } from "../../../src/model/tickets/clocks.ts";
import { withMessage, withStatus } from "../../../src/model/tickets/rules.ts";
import { blankTicket } from "../../../src/model/tickets/ticket.ts";
import { openDesk } from "../../support/desk.ts";
import { now, open } from "../../support/tickets.ts";

const minute = 60_000;
const day = 1440;
const week = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
const everyDay = (hours) => Object.fromEntries(week.map((name) => [name, hours]));
const lunch = Object.fromEntries(week.slice(0, 5).map((name) => [name, "09:00-12:00,13:30-18:00"]));
const holidays = [1, 2, 3, 4, 5, 6, 7].map((date) => `2026-10-0${date}`);

const desks = [
  [
    "Asia/Shanghai",
    "2026-09-25",
    { ...everyDay("closed"), ...lunch, holidays, working_days: ["2026-09-27", "2026-10-10"] },
  ],
  ["America/New_York", "2026-03-04", everyDay("00:00-24:00")],
  ["Europe/London", "2026-10-21", { ...everyDay("00:30-06:00,22:00-24:00"), sat: "closed", holidays: ["2026-10-27"] }],
  ["Australia/Lord_Howe", "2026-09-30", everyDay("01:00-09:15")],
  [
    "Europe/Berlin",
    "2026-10-20",
    { ...everyDay("22:00-02:00,03:00-06:00"), wed: "05:00-13:00", sun: "closed", holidays: ["2026-10-23"] },
  ],
];

/** Whether the desk is open in each minute from `start`, read off a wall clock. */
function openMinutes(timeZone, start, hours) {
  const wall = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "short" });
  const shiftsOn = (date) => {
    const weekday = new Date(date).toUTCString().slice(0, 3).toLowerCase();
    const text = hours.holidays?.includes(date)
      ? "closed"
      : hours[hours.working_days?.includes(date) ? "mon" : weekday];
    return text === "closed" ? [] : text.split(",").map((shift) => shift.split("-"));
  };
  return Array.from({ length: 40 * day }, (_, n) => {
    const [date, time] = wall.format(start + n * minute).split(" ");
    const evening = new Date(Date.parse(date) - day * minute).toISOString().slice(0, 10);
    const [tonight, lastNight] = [date, evening].map(shiftsOn);
    const wraps = (shifts) => shifts.findIndex(([opens, closes]) => closes < opens);
    const within = ([opens, closes]) => opens <= time && time < closes;
    if (wraps(lastNight) >= 0) {
      const [[, closes], ...later] = lastNight.slice(wraps(lastNight));
      if (time < closes || later.some(within)) return true;
    }
    return wraps(tonight) < 0 ? tonight.some(within) : time >= tonight[wraps(tonight)][0];
  });
}

const life = fc.record({
  created: fc.integer({ min: 0, max: 5 * day }),
  priority: fc.constantFrom("low", "medium", "high", "urgent"),
  events: fc.array(
    fc.tuple(
      fc.oneof(fc.integer({ min: 1, max: 240 }), fc.integer({ min: 1, max: 2 * day })),
      fc.constantFrom("reply", "customer", "open", "in_progress", "pending", "pending", "resolved", "closed"),
    ),
    { maxLength: 7 },
  ),
});

/** Lives a ticket minute by minute, and goes on past its last event until a running clock has run out. */
function bruteClock(isOpen, { created, events }, measure, target) {
  const happenings = new Map();
  let last = created;
  for (const [wait, event] of events) {
    last += wait;
    happenings.set(last, event);
  }
  let [status, ran, ranOut, stopped] = ["open", 0, null, null];
  const finished = () => status === "resolved" || status === "closed";
  for (let at = created; at < isOpen.length; at++) {
    const event = happenings.get(at);
    if (event === "reply" && measure === "first_reply") stopped ??= { at, ran };
    if (event === "customer" && status !== "in_progress") status = "open";
    if (event && event !== "reply" && event !== "customer") status = event;
    if (measure === "resolution") stopped = finished() ? (stopped ?? { at, ran }) : null;
    if (isOpen[at] && status !== "pending" && !finished() && ++ran === target) ranOut = at + 1;
    if (at > last && (ranOut || finished() || status === "pending")) break;
  }
  if (!stopped) return { met: null, due: finished() ? null : ranOut };
  const business = isOpen.slice(created, stopped.at).filter(Boolean).length;
  return {
    met: stopped.ran <= target,
    due: null,
    seconds: (stopped.at - created) * 60,
    business_seconds: business * 60,
  };
}

test.for(desks)("%s: both clocks equal a count minute by minute", async ([time_zone, date, business_hours]) => {
  const start = Date.parse(date);
  const settings = settingsSchema.parse({ time_zone, business_hours });
  const isOpen = openMinutes(time_zone, start, business_hours);
  const verdicts = new Set();
  for (const lived of await fc.sample(fc.noBias(life), { seed: 3, numRuns: 250 })) {
    let at = start + lived.created * minute;
    let ticket = { ...blankTicket, status: "open", priority: lived.priority, created_at: at, waiting_since: at };
    for (const [wait, event] of lived.events) {
      at += wait * minute;
      ticket = (event === "reply" || event === "customer" ? withMessage : withStatus)(ticket, event, at);
    }
    for (const measure of ["first_reply", "resolution"]) {
      const clock = clockOf(measure, ticket, settings);
      const { due, ...figures } = bruteClock(isOpen, lived, measure, clock.target_hours * 60);
      expect(clock, JSON.stringify(lived)).toMatchObject({ ...figures, due_at: due && start + due * minute });
      verdicts.add(`${measure} ${clock.met} ${due !== null}`);
    }
  }
  expect(verdicts.size).toBe(8);
});

test("a clock goes from on track to at risk to breached, and stands still while the ticket is pending", async () => {
  const desk = await openDesk({ now, tickets: [open("T1")] });
  const clockAt = async (time) => {
    await desk.setClock(`2026-12-${time}:00Z`);
    return (await desk.read("tickets://T1")).sla.first_reply;
  };
  expect(await clockAt("01T11:59")).toMatchObject({ state: "on_track", due_at: "2026-12-01T13:00:00+00:00" });
  expect(await clockAt("01T12:00")).toMatchObject({ state: "at_risk", hours_left: 1 });
  await desk.call("update_tickets", { ticket_nos: ["T1"], status: "pending" });
  expect(await clockAt("04T17:30")).toEqual({ state: "paused", target_hours: 4 });
  await desk.fetch("/api/tickets/T1/messages", { json: { body: "Here is the photo" } });
  expect(await clockAt("06T12:00")).toMatchObject({ state: "at_risk", due_at: "2026-12-07T09:30:00+00:00" });
  expect(await clockAt("07T11:30")).toMatchObject({ state: "breached", hours_left: -2 });
});

test("what an import did not say stays unknown", async () => {
  const old = { created_at: "2026-11-02T09:00:00Z" };
  const tickets = ["open", "in_progress", "pending", "closed"].map((status) => open(status, { ...old, status }));
  const desk = await openDesk({ now, tickets: [...tickets, open("undated", { created_at: null })] });
  const states = async (ticket_no) =>
    Object.values((await desk.call("get_ticket_detail", { ticket_no })).sla).map(({ state }) => state);
  expect(await states("open")).toEqual(["breached", "breached"]);
  expect(await states("in_progress")).toEqual(["unknown", "breached"]);
  expect(await states("pending")).toEqual(["unknown", "paused"]);
  expect(await states("closed")).toEqual(["unknown", "unknown"]);
  expect(await states("undated")).toEqual(["unknown", "unknown"]);

  await desk.call("reply_to_customer", { ticket_no: "in_progress", body: "Maybe not the first", status: "open" });
  expect(await states("in_progress")).toEqual(["unknown", "breached"]);
  for (const number of ["pending", "closed"]) {
    await desk.fetch(`/api/tickets/${number}/messages`, { json: { body: "Any news?" } });
    expect(await states(number)).toEqual(["unknown", "on_track"]);
  }
});

test("an imported ticket in progress awaits its first reply only if the file has a column for it", async () => {
  const desk = await openDesk({ now });
  const row = "Late parcel,in_progress,2026-11-02 09:00";
  for (const [ticket_no, text, state] of [
    ["A", `ticket_no,subject,status,created_at\nA,${row}`, "unknown"],
    ["B", `ticket_no,subject,status,created_at,first_reply_at\nB,${row},\nC,${row},2026-11-02 10:00`, "breached"],
  ]) {
    await desk.call("import_tickets", { text, source: ticket_no });
    expect((await desk.call("get_ticket_detail", { ticket_no })).sla.first_reply.state).toBe(state);
  }
});

test.for(["9:00-5:00", "13:00-18:00,09:00-12:00", "22:00-06:00,21:00-23:00", "22:00-22:00", "25:00-06:00"])(
  "the hours %s are refused",
  (mon) => {
    expect(settingsSchema.safeParse({ business_hours: { mon } }).error?.message).toContain("22:00-06:00");
  },
);

test("an abbreviation is refused with the zones that it may mean, and one that is stored keeps its meaning", async () => {
  const desk = await openDesk({ transport: null });
  await desk.sql(`update desk set settings = '{"time_zone":"CST"}'`);
  const patch = async (json) => (await desk.fetch("/api/settings", { method: "PATCH", json })).json();
  expect((await patch({ shop_name: "Kettles" })).settings.time_zone).toBe("America/Chicago");
  expect((await patch({ time_zone: "CST" })).error.message).toContain("Asia/Shanghai, America/Chicago");
  expect((await patch({ time_zone: "bst" })).error.message).toContain("Europe/London");
  expect((await patch({ time_zone: "PDT" })).error.message).toContain("America/Los_Angeles");
  for (const time_zone of ["UTC", "GMT", "Egypt"])
    expect((await patch({ time_zone })).settings).toMatchObject({ time_zone });
});
