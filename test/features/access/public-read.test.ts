import { expect, test } from "vitest";
import { openDemo } from "../../support/demo.ts";
import { openDesk } from "../../support/desk.ts";
import { mailIn, mime } from "../../support/mail.ts";

const vars = { PUBLIC_READ: "true" };
const strangerGets = async (desk) => (await desk.fetch("/api/tickets", { token: null })).status;

test("a public demo is read by anyone and written by nobody, until something is imported", async () => {
  const desk = await openDemo({ count: 30, vars });
  const { client, call } = await desk.connect("session", { token: null });
  expect((await call("get_ticket_statistics")).total).toBeGreaterThan(0);
  expect((await client.listTools()).tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  await expect(call("create_ticket", { subject: "Spam" })).rejects.toThrow('needs the "write" scope');
  expect((await desk.fetch("/api/tickets", { token: "wrong" })).status).toBe(401);

  await desk.call("import_tickets", { text: "Subject,Status\nA real customer's kettle,open" });
  expect(await strangerGets(desk)).toBe(401);
  await expect(call("get_ticket_statistics")).rejects.toThrow();
});

test("a demo is closed without the variable, and stays so with it once a real person's mail is in it", async () => {
  const desk = await openDemo({ count: 30, transport: null });
  expect(await strangerGets(desk)).toBe(401);
  await mailIn(desk, mime());
  await desk.restart(vars);
  expect(await strangerGets(desk)).toBe(401);
});

test("the variable does not open a real desk, which cannot become a demo", async () => {
  const desk = await openDesk({ transport: null, vars, tickets: [{ subject: "Kettle" }] });
  expect((await desk.fetch("/api/demo", { json: {} })).ok).toBe(false);
  expect(await strangerGets(desk)).toBe(401);
});
