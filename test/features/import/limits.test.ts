import { expect, test } from "vitest";
import { startImport } from "../../../src/features/import/imports.ts";
import { parseRules } from "../../../src/features/import/rows/rules.ts";
import { Survey } from "../../../src/features/import/survey/survey.ts";
import { openDesk } from "../../support/desk.ts";
import { importFile, workbookOf } from "../../support/import.ts";

const desk = await openDesk({ transport: null });
const dryRun = async (file) => importFile(desk, await file, { dry_run: true });
const x = (length) => "x".repeat(length);

/** A small workbook whose directory gives one part another unpacked size. */
async function workbookClaiming(part, size) {
  const book = await workbookOf({ Data: [["subject"], ["a"]] });
  // In a directory entry, the size stands 22 bytes before the name.
  book.writeUInt32LE(size, book.lastIndexOf(part) - 22);
  return book;
}

/** The limit, a file of any size in its unit, and what is said past it. */
const ofFiles = {
  columns: [2000, (n) => `subject${",x".repeat(n - 1)}\na${",".repeat(n - 1)}`, "2,000 columns"],
  "a CSV row": [1e6, (n) => `subject,x\na,${x(n - 2)}`, "line 2 is past the limit of 1,000,000 characters"],
  "a JSON record": [1e6, (n) => JSON.stringify([{ subject: "a", x: x(n - 1) }]), "Record 1 is past the limit"],
  "a JSON line": [1e6, (n) => `{"subject":"a"}\n{"subject":"b","x":"${x(n - 22)}"}`, "on line 2 is past the limit"],
  "a sheet's row": [
    1e6,
    (n) =>
      workbookOf({
        Data: [
          ["subject", "x", "y"],
          ["a", x(500_000), x(n - 500_001)],
        ],
      }),
    "Row 2 is past the limit",
  ],
  nesting: [32, (n) => `{"subject":"a","x":${"[".repeat(n - 1)}${"]".repeat(n - 1)}}`, "32 levels"],
};

test.for(Object.keys(ofFiles))("%s: read at the limit, and refused one past it", async (name) => {
  const [limit, file, message] = ofFiles[name];
  expect(await dryRun(file(limit))).toMatchObject({ status: "done", rejected: 0, skipped: 0 });
  expect(await dryRun(file(limit + 1))).toMatchObject({ status: "failed", error: expect.stringContaining(message) });
});

test.for([
  ["xl/worksheets/sheet0.xml", 1024],
  ["xl/sharedStrings.xml", 64],
])("%s is unpacked if it claims %i MB, and refused unread if more", async ([part, megabytes]) => {
  const errorAt = async (size) => (await dryRun(workbookClaiming(part, size))).error;
  expect(await errorAt(megabytes * 2 ** 20)).toContain("cut short");
  expect(await errorAt(megabytes * 2 ** 20 + 1)).toContain(`limit of ${megabytes} MB`);
});

const ofRows = {
  "a text": [100_000, (n) => ({ description: x(n) }), "100,000"],
  "a message": [100_000, (n) => ({ comments: [x(n)] }), "message of more than 100,000"],
  "all fields": [250_000, (n) => ({ subject: x(1e5), description: x(1e5), feedback: x(n - 2e5) }), "250,000"],
  "a label": [1000, (n) => ({ assignee: x(n) }), "1,000"],
  "an id": [150, (n) => ({ id: x(n) }), "150"],
  tags: [200, (n) => ({ tags: Array.from({ length: n }, (_, tag) => `t${tag}`) }), "200 tags"],
};

test.for(Object.keys(ofRows))("%s: taken at the limit, and its row rejected one past it", async (name) => {
  const [limit, fields, reason] = ofRows[name];
  const file = JSON.stringify([limit, limit + 1].map((n) => ({ subject: `s${n}`, ...fields(n) })));
  expect(await dryRun(file)).toMatchObject({
    created: 1,
    rejected_rows: [{ line: 2, reason: expect.stringContaining(reason) }],
  });
});

test("an upload has up to 900 parts", async () => {
  const { upload_id } = await (await desk.fetch("/api/uploads", { method: "POST", body: "a" })).json();
  const put = async (part) => (await desk.fetch(`/api/uploads/${upload_id}/${part}`, { method: "PUT", body: "a" })).ok;
  expect([await put(900), await put(901)]).toEqual([true, false]);
});

// Real files of these sizes would take minutes, so the last two tests stand in for the upload.

test("a file of 1 GB gets as far as its options, and one byte more is refused unread", async () => {
  const start = (size) => {
    const FILES = { list: async () => ({ objects: [{ key: "uploads/u/0001", size }] }) };
    const request = { upload_id: "u", keep_upload: true, map: ["nonsense"] };
    return startImport({ env: { FILES }, caller: { scopes: ["admin"] } }, request);
  };
  await expect(start(2 ** 30)).rejects.toThrow('The rule "nonsense"');
  await expect(start(2 ** 30 + 1)).rejects.toThrow("limit of 1024 MB");
});

test("2,000,000 rows are read, and one more is refused", async () => {
  const batch = Array(5000).fill({ line: 2, cells: [] });
  async function rowsSurveyed(count) {
    const rowsAt = async (at) => ({ rows: batch.slice(0, count - at), last: at + batch.length >= count });
    const cursor = { table: { format: "csv", columns: ["subject"] }, fraction: () => 0, rowsAt };
    const survey = new Survey(async () => cursor, parseRules(), { time_zone: "UTC" }, 0);
    while (!(await survey.advance()));
    return survey.rows;
  }
  expect(await rowsSurveyed(2_000_000)).toBe(2_000_000);
  await expect(rowsSurveyed(2_000_001)).rejects.toThrow("limit of 2,000,000 rows");
});
