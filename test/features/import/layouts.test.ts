import { expect, test } from "vitest";
import { readInstant } from "../../../src/features/import/vocabulary/dates.ts";
import { openDesk } from "../../support/desk.ts";
import { importFile, ticketsIn, workbookOf } from "../../support/import.ts";
import { readFile } from "../../support/read-file.ts";

const at = (time) => Date.parse(`2025-03-14T${time}Z`);
const iso = (time) => new Date(at(time)).toISOString();

async function ticketsOf(file, options) {
  const isJson = typeof file === "object" && !Buffer.isBuffer(file);
  const { questions, rejected, tickets } = await readFile(isJson ? JSON.stringify(file, null, 1) : file, options);
  expect({ questions, rejected }).toEqual({ questions: [], rejected: [] });
  return tickets;
}

const ida = { customer_name: "Ida Ross", customer_email: "ida@example.com" };

test("Intercom: a list of conversations, with their parts", async () => {
  const conversation = (id, type) => ({
    ...{ type: "conversation", id, created_at: at("09:00") / 1000, state: "snoozed", priority: "not_priority" },
    source: {
      type: "email",
      body: "<p>Lid &amp; box</p>",
      author: { type, name: "Ida Ross", email: ida.customer_email },
    },
    tags: { type: "tag.list", tags: [{ id: "4", name: "vip" }] },
    conversation_rating: { rating: 4, remark: "Quick" },
    conversation_parts: {
      conversation_parts: [
        { part_type: "assignment", body: null, author: { type: "bot" } },
        { part_type: "note", body: "<p>Fraud?</p>", author: { type: "admin", name: "Tom" } },
        { part_type: "comment", body: "<p>Sent</p>", author: { type: "admin", name: "Tom" } },
        { part_type: "comment", body: "<p>Thanks</p>", author: { type: "user", name: "Ida" } },
      ],
    },
  });
  const conversations = [conversation("1", "user"), conversation("2", "admin")];
  const [first, outbound] = await ticketsOf({ type: "conversation.list", conversations });
  expect(first).toEqual({
    ...{ id: "1", ...ida, description: "Lid & box", status: "pending", priority: "medium", channel: "email" },
    ...{ created_at: at("09:00"), tags: ["vip"], satisfaction_score: 4, satisfaction_comment: "Quick" },
    messages: [
      ["note", "Tom", "Fraud?"],
      ["reply", "Tom", "Sent"],
      ["customer", "Ida", "Thanks"],
    ],
  });
  expect(outbound).toMatchObject({ customer_name: null, customer_email: null });
  expect(await ticketsOf(conversations[0])).toEqual([first]);
});

test("Help Scout: threads are the messages of one ticket, and never tickets", async () => {
  const customer = { id: 5, type: "customer", first: "Ida", last: "Ross", email: ida.customer_email };
  const user = { id: 2, type: "user", first: "Tom", last: "Fox" };
  const thread = (type, createdBy, body, time, state = "published") => ({
    ...{ id: 1, type, status: "active", state, body, createdBy, createdAt: iso(time) },
  });
  const threads = [
    thread("message", user, "Unsent", "12:00", "draft"),
    thread("message", user, "Sent<br>today", "11:00"),
    thread("note", user, "Fraud?", "10:00"),
    thread("customer", customer, "Cracked", "09:00"),
  ];
  const conversation = {
    ...{ id: 900, number: 7, threads: 4, type: "email", subject: "Lid", status: "active", state: "published" },
    ...{ assignee: user, primaryCustomer: customer, tags: [{ id: 1, tag: "refund" }], _embedded: { threads } },
  };
  const ticket = {
    ...{ id: "7", ...ida, subject: "Lid", status: "open", assignee: "Tom Fox", tags: ["refund"] },
    messages: [
      ["customer", "Ida Ross", "Cracked"],
      ["note", "Tom Fox", "Fraud?"],
      ["reply", "Tom Fox", "Sent\ntoday"],
      ["note", "Tom Fox", "Unsent"],
    ],
  };
  for (const file of [conversation, { data: conversation }, { _embedded: { conversations: [conversation] } }]) {
    expect(await ticketsOf(file)).toEqual([ticket]);
  }
  const unsigned = { ...conversation, _embedded: { threads: threads.map(({ createdBy, ...rest }) => rest) } };
  expect((await ticketsOf(unsigned))[0].messages.map(([kind]) => kind)).toEqual(["customer", "note", "reply", "note"]);
  await expect(ticketsOf({ _embedded: { threads } })).rejects.toThrow(/messages without their ticket/);
});

const lid = { id: "7", subject: "Lid" };
const two = [lid, { id: "8", subject: "Box" }];

test.for([
  ["an envelope with an id", { request_id: "r1", status: "ok", message: "Done", data: two }, 2],
  ["an envelope with a title", { id: 1, title: "March", date: "2025-03-31", tickets: two }, 2],
  ["a list of pages", [{ tickets: two }, { tickets: [{ id: "9", subject: "Cup" }] }], 3],
  ["an object keyed by id", { tickets: { 7: { ...lid, status: "open" }, 8: { ...two[1], status: "open" } } }, 2],
  ["GraphQL's edges", { data: { tickets: { edges: two.map((node) => ({ node })) } } }, 2],
  ["a ticket with attachments", { ...lid, status: "open", attachments: [{ id: 1, title: "a.png" }] }, 1],
  ["a ticket with e-mails", { ...lid, messages: [{ id: 1, subject: "Re", body: "a", channel: "email" }] }, 1],
])("finds the tickets in %s", async ([, file, count]) => {
  const tickets = await ticketsOf(file);
  expect(tickets).toHaveLength(count);
  expect(tickets[0]).toMatchObject(lid);
});

test("an empty list holds no ticket", async () => {
  await expect(ticketsOf({ type: "conversation.list", conversations: [] })).rejects.toThrow(/no tickets/);
});

const done = { ...lid, ...ida, status: "closed", assignee: "Tom", created_at: at("09:00"), resolved_at: at("15:00") };

const exports = {
  HubSpot: [
    `Record ID,Ticket name,Ticket status,Create date,Close date,Ticket owner,First agent email response date,Associated Contact
7,Lid,Closed (Support Pipeline),2025-03-14 09:00,2025-03-14 15:00,Tom,2025-03-14 10:00,Ida Ross (ida@example.com)`,
    { ...done, first_reply_at: at("10:00") },
  ],
  "HubSpot's API": [
    { results: [{ id: "7", properties: { subject: "Lid", hs_pipeline_stage: "4", hs_ticket_priority: "HIGH" } }] },
    { ...lid, status: "closed", priority: "high" },
  ],
  "Zoho Desk": [
    `Ticket Id,Subject,Name (Contact),Email (Contact),Status (Ticket),Ticket Owner,Created Time (Contact),Created Time (Ticket),Ticket Closed Time,Happiness Rating
7,Lid,Ida Ross,ida@example.com,Closed,Tom,01 Jan 2020 01:00 AM,14 Mar 2025 09:00 AM,14 Mar 2025 03:00 PM,Okay`,
    { ...done, satisfaction_score: 3 },
  ],
  Gorgias: [
    {
      data: [
        {
          ...{ ...lid, status: "closed", created_datetime: iso("09:00"), closed_datetime: iso("15:00") },
          ...{ customer: { name: "Ida Ross", email: ida.customer_email }, assignee_user: { id: 2, name: "Tom" } },
          messages: [
            { public: true, from_agent: true, body_text: "Sent", created_datetime: iso("11:00") },
            { public: true, from_agent: false, body_text: "Cracked", created_datetime: iso("09:00") },
          ],
        },
      ],
    },
    {
      ...done,
      messages: [
        ["customer", null, "Cracked"],
        ["reply", null, "Sent"],
      ],
    },
  ],
  osTicket: [
    `Ticket Number,Date Created,Subject,From,From Email,Help Topic,Current Status,Last Updated,Closed Date,Answered,Agent Assigned
7,3/14/25 9:00 AM,Lid,Ida Ross,ida@example.com,Refund,Closed,3/15/25 9:00 AM,3/14/25 3:00 PM,Yes,Tom`,
    { ...done, issue_type: "Refund" },
  ],
  "Request Tracker": [
    `id\tSubject\tStatus\tOwner\tRequestors\tCreated\tResolved
7\tLid\trejected\tNobody\t"Ida Ross" <ida@example.com>, bo@example.com\tFri Mar 14 09:00:00 2025\tFri Mar 14 15:00:00 2025`.replaceAll(
      '"',
      "",
    ),
    { ...done, assignee: null },
  ],
  "Zendesk's API": [
    {
      tickets: [
        { ...lid, requester_id: 55, via: { source: { from: { name: "Ida Ross", address: "ida@example.com" } } } },
      ],
    },
    { ...lid, ...ida },
  ],
  "Zendesk's API, with the users beside the tickets": [
    {
      tickets: [{ ...lid, requester_id: 55, assignee_id: 2 }],
      users: [
        { id: 2, name: "Tom" },
        { id: 55, name: "Ida Ross", email: ida.customer_email },
      ],
    },
    { ...lid, ...ida, assignee: "Tom" },
  ],
  "a table in a Markdown fence": ["```csv\nid,subject,status\n7,Lid,open\n```\n", lid],
  "a Salesforce report": [
    `"Case Number","Subject","Status"\n"7","Lid","Closed"\n\n"All cases"\n"Copyright (c) 2025"\n"Acme"\n`,
    { ...lid, status: "closed" },
  ],
  "Jira in German": [
    `Zusammenfassung,Vorgangsschlüssel,Status,Erstellt,Kommentar\nLid,7,Fertig,14/Mär/25 9:00 AM,14/Mär/25 10:00 AM;u1;Gesehen`,
    { ...lid, status: "resolved", created_at: at("09:00"), messages: [["note", "u1", "Gesehen"]] },
  ],
  "Jira, whose resolution is no note": ["Issue key,Summary,Resolution\n7,Lid,Won't Do", { ...lid, messages: [] }],
  "a sheet with numbered tags, an answer and a resolution": [
    "id,subject,First name,Last name,Resolution,answer,Response,tag_1,Tag 2,tags/3\n7,Lid,芳,王,Refunded,Sorry,0:30,a,b c,",
    {
      ...{ ...lid, customer_name: "王芳", tags: ["a", "b c"] },
      messages: [
        ["note", null, "Refunded"],
        ["reply", null, "Sorry"],
      ],
    },
  ],
  "an API that gives labels as lists": [
    [{ ...lid, assignee: [{ id: 2, name: "Tom" }], category: [], labels: [{ id: 1, title: "vip" }, { id: 2 }] }],
    { ...lid, assignee: "Tom", issue_type: null, tags: ["vip"] },
  ],
};

test.for(Object.keys(exports))("reads the export of %s", async (name) => {
  const [file, ticket] = exports[name];
  expect(await ticketsOf(file)).toMatchObject([ticket]);
});

test("passes over the total and the footer of a formatted report", async () => {
  const rows = [["Case Number", "Subject", "Status"], [7, "Lid", "Closed"], ["Total", "Count", 1], [], ["Acme Ltd"]];
  expect(await ticketsOf(await workbookOf({ Report: rows.map((row) => [null, ...row]) }))).toMatchObject([lid]);
  expect(await ticketsOf("Subject,Status,Tags\nLid,open,\n\nBox is wet,,")).toHaveLength(2);
});

test("reads Excel's XML workbook, and month names, on a desk", async () => {
  const cell = (text, attributes = "", type = "String") =>
    `<Cell ${attributes}><Data ss:Type="${type}">${text}</Data><Comment><Data>Remark</Data></Comment></Cell>`;
  const header = ["Ticket ID", "Subject", "Group", "Created time", "Closed time"].map((name) => cell(name)).join("");
  const row = `${cell(7, "", "Number")}${cell("<B>Lid</B> &amp;&#10;box")}${cell("2025-03-14T09:00:00.000", 'ss:Index="4"', "DateTime")}${cell("15 août 2025 15:00")}`;
  const sheet = (name, rows, options = "") =>
    `<Worksheet ss:Name="${name}"><Table>${rows.map((one) => `<Row>${one}</Row>`).join("")}</Table>${options}</Worksheet>`;
  const hidden = sheet("Old", [header], "<WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions>");
  const file = `<?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">${hidden}${sheet("New", [header, row])}</Workbook>`;
  const desk = await openDesk({ transport: null });
  expect(await importFile(desk, file)).toMatchObject({ status: "done", created: 1, format: "xml", sheet: "New" });
  expect(await ticketsIn(desk)).toMatchObject([
    { ticket_no: "7", subject: "Lid &\nbox", created_at: "2025-03-14T09:00", resolved_at: "2025-08-15T15:00" },
  ]);
  await expect(readFile(file.slice(0, -60))).rejects.toThrow(/cut short/);
});

test.for([
  ...[
    "Sat Dec  6 21:05:00 2025",
    "Sat Dec 06 21:05:00 UTC 2025",
    "Sat Dec 06 22:05:00 +0100 2025",
    "06/dic/25 9:05 PM",
  ],
  ...["06/déc./25 9:05 PM", "6. Dezember 2025 21:05", "sáb, 6 de diciembre de 2025 9:05 p. m.", "6 декабря 2025 21:05"],
  ...["06/12월/25 9:05 오후", "2025/12/06 午後9:05", "06/十二月/25 9:05 下午"],
])("reads the date %s", (text) => {
  expect(readInstant(text, "mdy", "UTC")).toBe(Date.parse("2025-12-06T21:05Z"));
});

test("a fractional rating goes to the nearest whole one", async () => {
  const ratings = async (values, options) =>
    (await ticketsOf(`id;rating\n${values.map((value, id) => `${id};${value}`).join("\n")}`, options)).map(
      ({ satisfaction_score }) => satisfaction_score,
    );
  expect(await ratings([4.1, "3,3", 4.5, 1.2])).toEqual([4, 3, 5, 1]);
  expect(await ratings([4.1, 0], { rating_scale: 5 })).toEqual([4, 1]);
  expect(await ratings([82, 90, 49], { rating_scale: 100 })).toEqual([4, 5, 2]);
});

test("a row that a line break cut in two is put together, wherever the text is cut", async () => {
  const rows = Array.from({ length: 9000 }, (_, id) => `${id}\tLid is\n\ncracked, sadly\tida@example.com\tTom`);
  const tickets = await ticketsOf(`id\tsubject\temail\towner\n${rows.join("\n")}`);
  expect(tickets).toHaveLength(9000);
  expect(new Set(tickets.map(({ subject, assignee }) => subject + assignee))).toEqual(
    new Set(["Lid is\n\ncracked, sadlyTom"]),
  );
});

test.for([
  ["the end of a last cell", "id,status,body\n1,open,Hello\nthanks, Ida\n2,open,Hi", 2, [3]],
  ["pieces that no id joins", "subject,customer,owner\nLid,Ida\nRoss,Tom\nBox,Bo,Tom", 1, [2, 3]],
  ["nothing where rows leave out their empty cells", "id,subject,owner\n1,Lid\n2,Box\n3,Cup,Tom", 3, []],
])("rejects %s", async ([, file, count, lines]) => {
  const { tickets, rejected } = await readFile(file);
  expect([tickets.length, rejected.map((reason) => Number.parseInt(reason, 10))]).toEqual([count, lines]);
});

test("values that are also names of columns do not make a row the header", async () => {
  const { plan } = await readFile(
    `Nro,Kanava,Tila,Viesti\n1,Email,Closed,"a;b;c\nd;e;f"\n2,Email,Closed,"a;b;c\nd;e;f"`,
  );
  expect(plan.columns).toEqual(["Nro", "Kanava", "Tila", "Viesti"]);
});

test("asks about unread columns that look like a subject, a status or a creation time", async () => {
  const file = `id,Aihe,Tila,Luotu,Date of Purchase,Payment status,Kaupunki,Puhelin,Agent
7,Lid is cracked,Open,2025-03-14 09:00,2025-01-01,Paid,New York,1380013800,Tom
8,Box is wet,Closed,2025-03-15 09:00,2025-01-02,Paid,San Jose,1380013801,Tom`;
  const { questions } = await readFile(file);
  const answers = (choice) => questions.flatMap(({ choices }) => choices.at(choice).options.map);
  expect(answers(0)).toEqual(["Aihe=subject", "Tila=status", "Luotu=created_at"]);
  expect(answers(-1)).toEqual(["Aihe=ignore", "Tila=ignore", "Luotu=ignore"]);
  const [ticket] = await ticketsOf(file, { map: answers(0) });
  expect(ticket).toMatchObject({ subject: "Lid is cracked", status: "open", created_at: at("09:00") });
  expect(await ticketsOf(file, { map: answers(-1) })).toHaveLength(2);
});

test("asks whether a column called Name holds subjects, unless its values are people's names", async () => {
  const file = "id,Name,status\n7,Lid is cracked,open\n8,Box is wet,open";
  const [{ choices }] = (await readFile(file)).questions;
  expect((await ticketsOf(file, choices[0].options))[0]).toEqual({
    id: "7",
    subject: "Lid is cracked",
    status: "open",
    messages: [],
  });
  expect((await ticketsOf(file, choices[1].options))[0]).toMatchObject({ customer_name: "Lid is cracked" });
  expect(await ticketsOf("id,Name,status\n7,Ida Ross,open\n8,王芳,open")).toHaveLength(2);
});

test("an abbreviation of several zones is asked about wherever it stands, and never guessed", async () => {
  const early = Array.from({ length: 300 }, (_, id) => `${id},2025-03-14 09:00,`);
  const file = `id,created,closed\n${early.join("\n")}\nx,Fri Mar 14 17:00:00 CST 2025,14 Jul 2025 9:00 AM (BST)`;
  const { questions } = await readFile(file, { time_zone: "Asia/Shanghai" });
  expect(questions.map(({ choices }) => choices.map(({ label }) => label.en))).toEqual([
    ["Europe/London", "Asia/Dhaka", "Asia/Shanghai"],
    ["Asia/Shanghai", "America/Chicago"],
  ]);
  const tickets = await ticketsOf(file, { map: questions.flatMap(({ choices }) => choices[0].options.map) });
  expect(tickets.at(-1)).toMatchObject({ created_at: at("09:00"), resolved_at: Date.parse("2025-07-14T08:00Z") });
  const { rejected } = await readFile("id,subject,comment\n1,Lid,14/Mar/25 9:00 AM IST;u1;Seen");
  expect(rejected).toEqual([expect.stringContaining("zone:IST=")]);
  await expect(readFile(file, { map: ["zone:CST=BST"] })).rejects.toThrow(/Europe\/London/);
});
