import * as fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { csvRows } from "../../../src/features/import/read/csv.ts";
import { readInstant } from "../../../src/features/import/vocabulary/dates.ts";
import { openDesk } from "../../support/desk.ts";
import { importFile, ticketsIn, workbookOf, zipOf } from "../../support/import.ts";

const header = ["Ticket ID", "Subject", "Status", "Created", "Rating"];
const rows = [
  ["1", '退款, "很慢" & <late> 我的东西在哪里，什么时候到', "Solved", "2025-02-14 09:30", "4"],
  ["2", "Two\nlines", "open", "2025-02-03 18:05", ""],
];
const expected = [
  { ticket_no: "1", subject: rows[0][1], status: "resolved", created_at: "2025-02-14T09:30", satisfaction_score: 4 },
  { ticket_no: "2", subject: "Two\nlines", status: "open", created_at: "2025-02-03T18:05", satisfaction_score: null },
];

const csv = (table = [header, ...rows], config = {}) => Papa.unparse(table, { newline: "\n", ...config });
const records = rows.map((row) => Object.fromEntries(row.map((cell, index) => [header[index], cell || null])));
const typed = rows.map(([id, subject, status, at, score]) => [
  +id,
  subject,
  status,
  new Date(`${at}Z`),
  +score || null,
]);
const gbk = {
  退款: "cdcbbfee",
  很慢: "badcc2fd",
  "我的东西在哪里，什么时候到": "ced2b5c4b6abcef7d4dac4c4c0efa3accab2c3b4cab1baf2b5bd",
};

const files = {
  "CSV with a byte-order mark and CRLF": () => `\uFEFF${csv(undefined, { newline: "\r\n" })}`,
  "semicolons and decimal commas": () => `sep=;\n${csv(undefined, { delimiter: ";" })}`.replace(";4\n", ";4,0\n"),
  "tabs in UTF-16": () => Buffer.from(`\uFEFF${csv(undefined, { delimiter: "\t" })}`, "utf16le"),
  "a space after each comma": () => csv(undefined, { delimiter: ", " }),
  "GBK far below an ASCII header": () =>
    Buffer.from(
      csv()
        .replace("\n", "\n".repeat(300_000))
        .replace(/\P{ASCII}+/gu, (words) => Buffer.from(gbk[words], "hex").toString("latin1")),
      "latin1",
    ),
  "a title, blank rows, a repeated header and a total": () =>
    csv([["Tickets, February"], [], header, rows[0], ["", "", ""], header, rows[1], ["Total", "", "", "", "4"]]),
  "other letter case": () => csv([header.map((name) => ` ${name.toUpperCase()} `), ...rows]).replace("open", "OPEN"),
  "parts that split a character": () => [0, 42, 45].map((from, n) => Buffer.from(csv()).subarray(from, [42, 45][n])),
  "a JSON list": () => JSON.stringify(records, null, 2),
  "JSON in an envelope": () => JSON.stringify({ meta: { id: 9 }, data: { users: [{ id: 1 }], tickets: records } }),
  "JSON with a long list beside the tickets": () =>
    JSON.stringify({ tickets: records, users: Array(1500).fill({ notes: "x".repeat(1000) }) }),
  "JSON Lines": () => `${records.map((record) => JSON.stringify(record)).join("\r\n\r\n")}\n`,
  "a workbook's later sheet": () => workbookOf({ Summary: [["Status", "Count"]], Data: [["Title"], header, ...typed] }),
  "a workbook that counts from 1904": () => workbookOf({ Data: [header, ...typed] }, { date1904: true }),
};

test.for(Object.keys(files))("reads %s", async (name) => {
  const desk = await openDesk({ transport: null });
  expect(await importFile(desk, await files[name]())).toMatchObject({ status: "done", created: 2, rejected: 0 });
  expect(await ticketsIn(desk)).toMatchObject(expected);
});

test("CSV gives the same rows and lines wherever its text is cut", async () => {
  const cell = fc.string({ unit: fc.constantFrom("a", "中", ",", '"', "\n", "\r\n", " "), maxLength: 5 });
  const table = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(table, fc.integer({ min: 1, max: 9 }), async (table, size) => {
    const lines = table.map((row) => `${Papa.unparse([row])}\r\n`);
    async function* pieces() {
      yield* lines.join("").match(new RegExp(`.{1,${size}}`, "gs"));
    }
    const read = (await Array.fromAsync(csvRows(pieces(), { delimiter: ",", newline: "\n" }))).flat();
    expect(read).toEqual(table.map((cells, n) => ({ cells, line: lines.slice(0, n).join("").split("\n").length })));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test.for([
  ...["2025-02-03 21:05", "2025-02-03T21:05:00", "2025/2/3 21:05:00.000", "03.02.2025 21:05", "3/2/25 9:05 PM"],
  ...["03/Feb/25 9:05 PM", "Monday, February 3, 2025 at 9:05pm", "3rd Feb 2025 21:05", "2025年2月3日 下午9:05"],
  ...["2025年02月03日 21时05分", "２０２５－０２－０３ ２１：０５", "20250203210500", "45691.8784722", "1738587900"],
  ...["1738587900000", "2025-02-03T13:05:00Z", "2025-02-03T03:05:00 -10:00", "2025-02-03 18:35:00+0530"],
  ...["Mon, 03 Feb 2025 13:05:00 GMT", "2025-02-03 08:05 EST", "2025-02-03 21:05 GMT+8"],
])("reads the date %s", (text) => {
  expect(readInstant(text, "dmy", "Asia/Shanghai")).toBe(Date.parse("2025-02-03T13:05Z"));
});

test.for(["2025-02-30", "31/04/2025", "Feb 3", "10:00:00", "12", "3.5", "2025-02-03 25:00", "2025-02-03 9:05 CST"])(
  "%s is no date",
  (text) => expect(readInstant(text, "dmy", "UTC")).toBeUndefined(),
);

const refusals = {
  "Excel 97-2003 .* Save the tickets as .xlsx or CSV": () => Buffer.from("d0cf11e0a1b11ae1", "hex"),
  OpenDocument: () => zipOf({ "content.xml": "<a/>" }),
  "workbook is damaged": async () => (await workbookOf({ Data: [header, ...typed] })).subarray(0, 600),
  "damaged or cut short": async () => {
    const book = await workbookOf({ Data: [header, ...typed] });
    book.writeUInt32LE(100, book.indexOf("PK\x01\x02", 0, "latin1") + 24);
    return book;
  },
  "Markdown fence stands above the JSON": () => '```json\n[{"subject":"a"}]\n```',
  "file is empty": () => "",
  "no rows under its header": () => "id,subject\n",
  "line 3 is not closed": () => 'id,subject\n1,a\n2,"b\n3,c\n4,d\n',
  "line 2 is past the limit of 1,000,000 characters": () => `id,subject\n1,"${"x".repeat(1_400_000)}`,
  "limit of 32 levels": () => `[{"subject":${"[".repeat(100_000)}`,
  "Record 1 is past the limit": () => `[{"subject":"${"x".repeat(1_400_000)}`,
  "nesting is past": () => `{"subject":"a"}\n{"subject":${"[".repeat(50_000)}${"]".repeat(50_000)}}`,
  "cut short or not valid at record 2": () => '[{"subject":"a"},{"subject":',
};

test.for(Object.keys(refusals))("refuses with: %s", async (message) => {
  const desk = await openDesk({ transport: null });
  const report = await importFile(desk, await refusals[message]());
  expect(report).toMatchObject({ status: "failed", error: expect.stringMatching(message) });
  expect(await ticketsIn(desk)).toEqual([]);
});

test("rejects bad rows by line and reason, and imports the rest", async () => {
  const desk = await openDesk({ transport: null });
  const file = [
    "id,subject,created",
    '1,"two\nlines",2025-01-01',
    "2,b,soon",
    "3,un,quoted,2025-01-01",
    `4,${"x".repeat(100_001)},2025-01-01`,
    "1.23457E+17,e,2025-01-01",
    "6,f,2025-01-01",
    "Exported by the helpdesk",
  ];
  const { job_id, created, rejected_rows } = await importFile(desk, file.join("\n"));
  expect(created).toBe(2);
  expect(rejected_rows.map(({ line, reason }) => `${line} ${reason}`)).toEqual(
    [/^4 .*"soon"/, /^5 .*4 cells/, /^6 .*100,000/, /^7 .*rounded/, /^9 .*one cell/].map((text) =>
      expect.stringMatching(text),
    ),
  );
  const { data } = Papa.parse(await (await desk.fetch(`/api/imports/${job_id}/rejected.csv`)).text(), { header: true });
  expect(data[0]).toEqual({ line: "4", reason: rejected_rows[0].reason });
});

test("JSON keeps long ids whole, finds keys that come late, and loses only a broken line", async () => {
  const desk = await openDesk({ transport: null });
  const plain = Array.from({ length: 5001 }, (_, n) => `{"id":"a${n}","subject":"s"}`);
  const file = [...plain, "{oops}", '{"id":12345678901234567891,"subject":"s","requester":{"name":"Li"}}'];
  const report = await importFile(desk, file.join("\n"));
  expect(report).toMatchObject({ created: 5002, rejected_rows: [{ line: 5002 }] });
  expect(await desk.sql("select ticket_no from tickets where customer_name = 'Li'")).toEqual([
    { ticket_no: "12345678901234567891" },
  ]);
});
