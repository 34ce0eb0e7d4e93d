import Papa from "papaparse";
import { expect, test } from "vitest";
import { guardCell } from "../../../src/features/transfer/formula-guard.ts";
import { openDesk } from "../../support/desk.ts";
import { importFile, ticketsIn, workbookOf } from "../../support/import.ts";

async function imported(file, options = {}) {
  const desk = await openDesk({ transport: null });
  expect(await importFile(desk, file, options)).toMatchObject({ status: "done", rejected: 0 });
  return ticketsIn(desk);
}

test("Zendesk's CSV: Good and Bad, placeholders, and tags parted by spaces", async () => {
  const file = `Id,Subject,Requester,Assignee,Status,Priority,Via,Tags,Satisfaction Score,Created at,Solved at,Resolution time
7,Late,Na,Ann,Solved,Normal,Mail,vip late_parcel,Good,2025-01-02 09:00,2025-01-02 11:00,2
8,None,Bo,\u00a0,Hold,Not set,Web,,Offered,2025-01-03 09:00,\u00a0,
9,Rude,Cy,Ann,Closed,-,Web,,Bad,2025-01-04 09:00,,30`;
  expect(await imported(file)).toMatchObject([
    { customer_name: "Na", priority: "medium", tags: ["vip", "late_parcel"], satisfaction_score: 5 },
    { subject: "None", assignee: null, status: "pending", priority: null, satisfaction_score: null, resolved_at: null },
    { satisfaction_score: 1, resolved_at: null },
  ]);
});

test("Zendesk's counts and minutes: replies are no message, and the first is timed from creation", async () => {
  const file = `Id,Subject,Ticket created - Timestamp,Replies,Reopens,First reply time in minutes,Order Number [txt]
#7,Late,2025-01-02T09:00:00,2,1,"1,470",A-1
#8,Lid,2025-01-03T09:00:00,0,0,,`;
  expect(await imported(file)).toMatchObject([
    { ticket_no: "7", first_reply_at: "2025-01-03T09:30", reopen_count: 1, order_no: "A-1", messages: [] },
    { first_reply_at: null, reopen_count: 0 },
  ]);
});

test("a flag for public comments does not publish the notes beside them", async () => {
  const [{ messages }] = await imported("id,comment,internal note,public\n1,Hello,Fraud?,true");
  expect(messages.map(([kind]) => kind)).toEqual(["note", "note"]);
});

test("an API's numbers are words only where the helpdesk is known", async () => {
  const ticket = { id: 1, description: "<p>Hi</p>", description_text: "Hi", status: 2, priority: 1 };
  const from = (telltale) => imported(JSON.stringify([{ ...ticket, ...telltale }]));
  expect(await from({ fr_escalated: false })).toMatchObject([{ status: "open", priority: "low", description: "Hi" }]);
  expect(await from({ incident_state: 2 })).toMatchObject([{ status: "in_progress", priority: "urgent" }]);
  await expect(from({})).rejects.toThrow();
});

test("Jira in Chinese, and the documents of its API", async () => {
  const file = "概要,问题关键字,状态,经办人,创建日期\n退款,SD-2,待办,张三,11/十二月/24 9:00 下午";
  expect(await imported(file)).toMatchObject([
    { ticket_no: "SD-2", subject: "退款", status: "open", assignee: "张三", created_at: "2024-12-11T21:00" },
  ]);
  const content = ["Lid", "Box"].map((text) => ({ type: "paragraph", content: [{ type: "text", text }] }));
  const issues = [{ key: "SD-1", fields: { summary: "Cracked", description: { type: "doc", content } } }];
  expect(await imported(JSON.stringify({ issues }))).toMatchObject([{ description: "Lid\nBox" }]);
});

test("a ServiceNow journal is a message for each entry", async () => {
  const file = `number,comments_and_work_notes,short_description
INC1,"2025-03-02 08:00:00 - Ann (Additional comments (Customer visible))
Try now

2025-03-01 08:00:00 - Bo (Work notes)
Router?
",VPN`;
  const messages = [
    ["note", "Bo", "Router?"],
    ["reply", "Ann", "Try now"],
  ];
  expect(await imported(file)).toMatchObject([{ first_reply_at: "2025-03-02T08:00", messages }]);
});

test("Zendesk's JSON: a comment is public only if it says so", async () => {
  const at = (hour) => `2025-01-02T${hour}:00:00Z`;
  const comments = [
    { author_id: 5, body: "Still waiting", public: true, created_at: at(13) },
    { author_id: 9, body: "Fraud?", public: false, created_at: at(10) },
    { author_id: 9, body: "No flag", created_at: at(11) },
    { author_id: 9, body: "On its way", public: true, created_at: at(12) },
  ];
  const ticket = { id: 1, subject: "Late", status: "open", created_at: at("09"), requester_id: 5, comments };
  const file = JSON.stringify({ ...ticket, requester: { name: "Li" }, custom_fields: { pin: "1234" } });
  expect(await imported(file)).toMatchObject([
    {
      customer_name: "Li",
      custom_fields: null,
      first_reply_at: "2025-01-02T12:00",
      waiting_since: "2025-01-02T13:00",
      messages: [
        ["note", "9", "Fraud?"],
        ["note", "9", "No flag"],
        ["reply", "9", "On its way"],
        ["customer", "5", "Still waiting"],
      ],
    },
  ]);
});

test("Freshdesk: one late day settles the order of all", async () => {
  const file = `Ticket ID,Subject,Status,Agent,Created time,Resolved time,Closed time,Survey results,Contact ID
1,Lid,Closed,No Agent,01/03/2025 8:00,,02/03/2025 8:00,Slightly dissatisfied,a@example.com
2,Box,Waiting on Customer,Ann,28/03/2025 8:00,,,,b@example.com`;
  expect(await imported(file, { time_zone: "Asia/Shanghai" })).toMatchObject([
    { assignee: null, created_at: "2025-03-01T00:00", resolved_at: "2025-03-02T00:00", satisfaction_score: 2 },
    { status: "pending", customer_email: "b@example.com" },
  ]);
});

test("Jira: repeated headers, and a workflow's own status known by its category", async () => {
  const file = `Summary,Issue id,Issue key,Status,Priority,Created,Labels,Labels,Comment,Comment,Status Category
Cart,100,WEB-1,Shipped to prod,Highest,02/Mar/25 12:10 AM,a,b c,02/Mar/25 1:00 PM;u1;Seen; twice,Plain,Done`;
  expect(await imported(file)).toMatchObject([
    {
      ticket_no: "WEB-1",
      status: "resolved",
      priority: "urgent",
      created_at: "2025-03-02T00:10",
      tags: ["a", "b c"],
      messages: [
        ["note", "u1", "Seen; twice"],
        ["note", null, "Plain"],
      ],
    },
  ]);
});

test("ServiceNow, and a Chinese helpdesk", async () => {
  const incident = { number: "INC1", short_description: "VPN", priority: "1 - Critical", state: "On Hold" };
  expect(
    await imported(JSON.stringify({ result: [{ ...incident, caller_id: { display_value: "Jo" } }] })),
  ).toMatchObject([{ ticket_no: "INC1", priority: "urgent", status: "pending", customer_name: "Jo" }]);
  const file = `工单号,优先级,状态,发起人,姓名,日期,时间,工单首次完结时间,工单最近完结时间,满意度
31,一般,已完结,,王芳,2025/3/1,9:30,2025/3/1 10:00,2025/3/2 10:00,非常满意`;
  expect(await imported(file)).toMatchObject([
    { status: "resolved", customer_name: "王芳", created_at: "2025-03-01T09:30", resolved_at: "2025-03-02T10:00" },
  ]);
});

test("a duration under a date's name is left out, and the report says so", async () => {
  const desk = await openDesk({ transport: null });
  const report = await importFile(desk, "id,subject,First Response Time\n1,a,36000\n2,b,45000\n3,c,0:30:00");
  expect(report.notes).toEqual([expect.stringContaining("First Response Time")]);
  expect((await ticketsIn(desk)).map(({ first_reply_at }) => first_reply_at)).toEqual([null, null, null]);
});

test("rules name columns in either direction, and store one as it is", async () => {
  const map = ["Was=subject", "product=Model", "Region=custom", "Status=ignore"];
  expect(await imported("Was,Model,Region,Status\nLate,K2,East,Purple", { map })).toMatchObject([
    { subject: "Late", product: "K2", custom_fields: '{"Region":"East"}', status: null },
  ]);
  await expect(imported("subject\na", { map: ["a=b"] })).rejects.toThrow(/Column=field/);
});

test("the desk's own layout is read to the letter", async () => {
  const messages = JSON.stringify([{ kind: "reply", author: "Ann", created_at: "2025-01-02T10:00:00Z", body: " - " }]);
  const table = [
    ["ticket_no", "subject", "assignee", "description", "tags", "reopen_count", "merged_into", "messages"],
    ["A", "=1+1", "None", " padded\r\n", '["a,b"]', "2", "B", messages],
    ["B", "'=quoted", "", "N/A", "[]", "0", "", "[]"],
  ];
  const [merged, survivor] = await imported(Papa.unparse(table.map((row) => row.map(guardCell))));
  expect(merged).toMatchObject({ subject: "=1+1", assignee: "None", description: " padded\r\n", tags: ["a,b"] });
  expect(merged).toMatchObject({ reopen_count: 2, merged_into: 1, messages: [["reply", "Ann", " - "]] });
  expect(survivor).toMatchObject({ subject: "'=quoted", description: "N/A" });
});

const sheet = (subject) => [
  ["id", "subject"],
  [1, subject],
];

/** A file, and what its last question's second choice makes of the first ticket. */
const ambiguous = {
  date_order: [() => "id,created\n1,03/02/2025", { created_at: "2025-03-02T00:00" }],
  word: [() => "id,status\n1,客服跟进\n2,open", { status: "in_progress" }],
  rating_scale: [() => "id,rating\n1,4\n2,9", { satisfaction_score: 2 }, 0],
  sheet: [() => workbookOf({ Jan: sheet("cold"), Feb: sheet("wet") }), { subject: "wet" }],
  encoding: [() => Buffer.from("id,subject\n1,M\xfcller", "latin1"), { subject: "Müller" }, 2],
  time_zone: [() => "id,created\n1,2025-01-14 09:00 CST", { created_at: "2025-01-14T15:00" }],
  columns: [() => "Was,Wer\nLate,Li", { subject: "Li" }],
};

test.for(Object.keys(ambiguous))("asks about the %s before writing, and its choice settles it", async (topic) => {
  const [file, ticket, choice = 1] = ambiguous[topic];
  const desk = await openDesk({ transport: null });
  const report = await importFile(desk, await file());
  expect(report).toMatchObject({ status: "needs_answers", created: 0, questions: [{ topic }] });
  expect(await ticketsIn(desk)).toEqual([]);
  await importFile(desk, await file(), report.questions[0].choices[choice].options);
  expect((await ticketsIn(desk))[0]).toMatchObject(ticket);
});

test("Big5 is not taken for GBK", async () => {
  const desk = await openDesk({ transport: null });
  const file = Buffer.concat([
    Buffer.from("id,subject\n1,"),
    Buffer.from("a7daadcca477b867b5a5a446a454a4d1a141a4b0bbf2aec9add4a569a548b068b4da", "hex"),
  ]);
  const { questions } = await importFile(desk, file);
  await importFile(desk, file, questions[0].choices[1].options);
  expect(await ticketsIn(desk)).toMatchObject([{ subject: "我們已經等了三天，什麼時候可以退款" }]);
});

test("dates in both orders are named by line", async () => {
  const desk = await openDesk({ transport: null });
  const { questions } = await importFile(desk, "id,created\n1,14/02/2025\n2,02/15/2025");
  expect(questions[0].message).toMatch(/"14\/02\/2025" \(line 2\) with "02\/15\/2025" \(line 3\)/);
});
