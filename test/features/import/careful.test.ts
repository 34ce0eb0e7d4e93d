import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { importFile, ticketsIn, undoImport } from "../../support/import.ts";

const desk = await openDesk({ now: "2025-02-01T00:00:00Z" });
const ticket = async (number: string) => (await ticketsIn(desk)).find(({ ticket_no }) => ticket_no === number);
const customerWrites = async (ticket_no: string) => {
  const response = await desk.fetch(`/api/tickets/${ticket_no}/messages`, { json: { body: "It still leaks." } });
  expect(response.ok).toBe(true);
};

test("neither an import nor its undo ends a ticket over an unanswered message", async () => {
  const file = (state: string, priority: string) =>
    `id,status,resolved,priority,created\n${["A1", "A2"].map((id) => `${id},${state},${priority},2025-01-06`).join("\n")}`;
  await importFile(desk, file("open,", "low"));
  await customerWrites("A1");
  const report = await importFile(desk, file("solved,2025-01-07", "high"), { overwrite_edits: true });
  expect(report.edited_tickets).toMatchObject([{ ticket_no: "A1", fields: ["resolved_at", "status"] }]);
  const waiting = { status: "open", resolved_at: null, waiting_since: expect.any(String) };
  expect(await ticket("A1")).toMatchObject({ ...waiting, priority: "high" });
  expect(await ticket("A2")).toMatchObject({ status: "resolved" });

  const reopening = await importFile(desk, `${file("open,", "urgent")}\nA3,open,,,2025-01-09`);
  await customerWrites("A2");
  expect(await undoImport(desk, reopening.job_id)).toMatchObject({ kept_tickets: ["A2"] });
  expect(await ticket("A2")).toMatchObject({ ...waiting, priority: "high" });
});

test("two columns for one field are a question, and its answer is followed", async () => {
  const file = "id,Short,Long,Longer\nB1,Lid,The lid is loose,The lid is very loose";
  const map = ["Short=subject", "Long=subject", "Longer=subject"];
  const { questions, created } = await importFile(desk, file, { map });
  expect([created, questions.length]).toEqual([0, 1]);
  const { flag, options } = questions[0].choices[1];
  expect(flag).toBe("--map 'Short=ignore' --map 'Longer=ignore'");
  await importFile(desk, file, { map: [...map, ...options.map] });
  expect(await ticket("B1")).toMatchObject({ subject: "The lid is loose" });
});

test("dates that cannot be right are remarked on", async () => {
  const rows = ["C1,2025-01-06,2025-01-06", "C2,2052-01-06,", "C3,2025-01-06,2025-01-05", "C4,2025-01-07,2024-01-08"];
  expect((await importFile(desk, `id,created,resolved\n${rows.join("\n")}`)).notes).toEqual([
    "Tickets with a date far in the future: 1, the first on line 3.",
    "Tickets resolved before they were created: 2, the first on line 4.",
    "Check those dates, the date order and the time zone.",
  ]);
});

test("many rows of one ticket give each message once, in order of time", async () => {
  const rows = Array.from(
    { length: 600 },
    (_, n) => `D1,${n % 300 ? "Any news?" : "Last"},${1_736_154_000 - (n % 300) * 60}`,
  );
  const file = `id,comment,comment date\n${rows.join("\n")}`;
  expect(await importFile(desk, file)).toMatchObject({ created: 1, repeated: 599, messages: 300 });
  expect((await ticket("D1")).messages.at(-1)).toEqual(["note", null, "Last"]);
  expect(await importFile(desk, file)).toMatchObject({ unchanged: 1, messages: 0 });
});
