import { expect, test } from "vitest";
import { filterNames } from "../../../src/model/fields/filters.ts";
import { cli } from "../../support/cli.ts";
import { openDesk } from "../../support/desk.ts";
import { signedIn } from "../../support/pages.ts";

const tickets = ["Li", "Sam"].map((assignee, n) => ({ ticket_no: `T${n}`, status: "open", product: "P", assignee }));
const desk = await openDesk({ tickets });

test("an empty filter is refused over HTTP", async () => {
  const queries = [...filterNames.map((name) => `${name}=`), "customer", "query=", "query=%20", "tag=%E3%80%80"];
  for (const path of [...queries.map((query) => `tickets?${query}`), "changes?ticket_no=", "changes?change_id="]) {
    expect((await (await desk.fetch(`/api/${path}`)).json()).error.message).toMatch(/^The filter "\w+" is empty/);
  }
  expect((await desk.fetch("/api/tickets?cursor=&limit=")).status).toBe(200);
  for (const json of [...filterNames.map((name) => ({ [name]: "" })), { period: " " }, { tag: null }, { tag: [] }]) {
    expect((await desk.fetch("/api/exports", { json })).status).toBe(400);
  }
  expect((await cli(desk, "export", "--customer", "")).stderr).toContain("Give a value");
});

test("an empty filter is refused in a write", async () => {
  const close = (matching) => desk.call("update_tickets", { matching, status: "closed" });
  for (const assignee of ["", " \t", "\u200B", null, []]) {
    await expect(close({ product: "P", assignee })).rejects.toThrow('The filter "matching.assignee" is empty');
    await expect(desk.call("export_tickets", { assignee })).rejects.toThrow('The filter "assignee" is empty');
  }
  await expect(close('{"product": "P", "query": " "}')).rejects.toThrow('"matching.query" is empty');
  for (const query of ['""', "-", "!!!"]) expect(await close({ product: "P", query })).toMatchObject({ matched: 0 });
  const byNumber = { ticket_nos: ["T1"], matching: { query: "", tag: null }, priority: "high" };
  expect(await desk.call("update_tickets", byNumber)).toMatchObject({ ticket_nos: ["T1"] });
  await expect(desk.call("update_tickets", { ...byNumber, ticket_nos: null })).rejects.toThrow("is empty");
});

test("an MCP read and the search form ignore an empty filter", async () => {
  expect(await desk.call("search_tickets", { status: "open", assignee: "", tag: null })).toMatchObject({ total: 2 });
  expect(await (await signedIn(desk)).text("/tickets?query=&assignee=&product=P")).toContain("2 tickets");
});
