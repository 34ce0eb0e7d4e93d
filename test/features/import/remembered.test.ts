import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { importFile, ticketsIn, undoImport } from "../../support/import.ts";

// One desk serves every test, so each has columns, and therefore sources, of its own.
const desk = await openDesk({ now: "2025-03-01T00:00:00Z" });
const nothing = { status: "done", created: 0, updated: 0 };
const answer = ({ questions }, choice: number) => questions[0].choices[choice].options;
const lines = (...rows: string[]) => rows.join("\n");
const found = async (subject: string) => (await ticketsIn(desk)).filter((ticket) => ticket.subject === subject);

async function erase(customer: string) {
  const response = await desk.fetch("/api/erasures", { json: { customers: [customer], confirm: true } });
  expect(response.status, await response.clone().text()).toBeLessThan(300);
  await desk.jobsDone();
}

test.for([
  ["the same columns", "id,subject,email,a", "id,subject,email,a", 501],
  ["other columns", "id,subject,email,b", "number,title,email,b", 601],
])("two sheets with %s and clashing ids are each known again", async ([, head, otherHead, id]) => {
  const first = lines(head, `${id},Late,ann@x.example,`, `${id + 1},Torn,bo@x.example,`);
  const second = lines(otherHead, `${id},Boots,cy@x.example,`, `${id + 1},Torn,di@x.example,`);
  await importFile(desk, first);
  const asked = await importFile(desk, second);
  const { source } = await importFile(desk, second, answer(asked, 1));
  const before = await ticketsIn(desk);
  expect(await importFile(desk, second)).toMatchObject({ ...nothing, unchanged: 2, source });
  expect(await importFile(desk, first)).toMatchObject({ ...nothing, unchanged: 2 });
  expect(await ticketsIn(desk)).toEqual(before);

  await importFile(desk, lines(first, `${id + 2},Lid,ed@x.example,`));
  const grown = await importFile(desk, lines(second, `${id + 2},Cap,flo@x.example,`));
  expect(grown).toMatchObject({ created: 1, updated: 0, source });
  const third = lines(otherHead, `${id},Belt,gus@x.example,`);
  expect(await importFile(desk, third)).toMatchObject({ status: "needs_answers" });
});

test("a source's columns, words and answers hold for its next file, until its import is undone", async () => {
  const file = lines("id,Gist,Detail,status,created,rating", "R1,Lid,Loose,Parked,03/02/2025 09:00,8");
  const map = ["Gist=subject", "status:Parked=pending"];
  const first = await importFile(desk, file, { map, date_order: "dmy", rating_scale: 10, time_zone: "Asia/Tokyo" });
  const again = await desk.call("import_tickets", { text: file });
  expect(again).toMatchObject({ ...nothing, unchanged: 1, time_zone: "Asia/Tokyo", date_order: "dmy" });
  expect(again.notes).toEqual([expect.stringContaining("Gist=subject, status:Parked=pending")]);
  const overruled = await importFile(desk, file, { map: ["Detail=subject"], dry_run: true });
  expect(overruled.samples).toMatchObject([{ subject: "Loose", status: "pending" }]);
  await undoImport(desk, first.job_id);
  expect(await importFile(desk, file)).toMatchObject({ status: "needs_answers" });
});

test.for([
  ["dated", "created", "2025-01-06 09:00"],
  ["undated", "unread", ""],
])(
  "a %s sheet without ids outlasts other column choices, a correction and an erasure",
  async ([kind, column, time]) => {
    const sheet = (address: string) =>
      lines(
        `subject,name,email,Ref,${column}`,
        `${kind} kettle,Hal,${address},K1,${time}`,
        `${kind} mug,Ivy,ivy@${kind}.example,M1,${time}`,
        `${kind} mug,Ivy,ivy@${kind}.example,M1,${time}`,
        `${kind} pan,Jo,jo@${kind}.example,P1,${time}`,
      );
    const [wrong, right] = [sheet(`hal@${kind}.exmaple`), sheet(`hal@${kind}.example`)];
    expect(await importFile(desk, wrong)).toMatchObject({ created: 4 });
    await erase(`jo@${kind}.example`);
    expect(await importFile(desk, wrong, { map: ["Ref=order_no"] })).toMatchObject({
      created: 0,
      updated: 3,
      erased: 1,
    });
    const correction = await importFile(desk, right);
    expect(correction).toMatchObject({ created: 0, updated: 1, erased: 1 });
    expect(await found(`${kind} kettle`)).toMatchObject([{ customer_email: `hal@${kind}.example`, order_no: "K1" }]);
    expect(await importFile(desk, right)).toMatchObject(nothing);
    expect((await importFile(desk, wrong)).questions).toMatchObject([{ topic: "older_export" }]);
  },
);

test("a row that may be another customer's is asked about, and a later sheet's is simply new", async () => {
  const sheet = (...rows: string[]) => lines("subject,email,rating", ...rows);
  await importFile(desk, sheet("Refund,kim@x.example,", "Strap,lu@x.example,"));
  expect(await importFile(desk, sheet("Refund,max@x.example,"))).toMatchObject({ created: 1, updated: 0 });
  const doubtful = sheet("Refund,ned@x.example,", "Strap,lu@x.example,");
  const asked = await importFile(desk, doubtful);
  expect(await importFile(desk, doubtful, { ...answer(asked, 0), dry_run: true })).toMatchObject({
    created: 0,
    updated: 1,
  });
  expect(await importFile(desk, doubtful, answer(asked, 1))).toMatchObject({ created: 1, updated: 0 });
  expect(await importFile(desk, doubtful)).toMatchObject(nothing);
});

test("an older export over a newer one asks first, and a newer one that reopens a ticket does not", async () => {
  const sheet = (...rows: string[]) => lines("id,subject,status,assignee,created,resolved", ...rows);
  const monday = sheet("O1,Zip,open,,2025-01-06 09:00,", "O0,Hem,open,,2025-01-05 09:00,");
  const friday = sheet("O1,Zip,solved,Ann,2025-01-06 09:00,2025-01-09 09:00");
  await importFile(desk, friday);
  const asked = await importFile(desk, monday);
  expect(asked).toMatchObject({
    created: 0,
    questions: [{ message: expect.stringContaining("1, the first on line 2") }],
  });
  expect(await importFile(desk, monday, answer(asked, 0))).toMatchObject({ created: 1, updated: 0, unchanged: 1 });
  expect(await importFile(desk, monday, { ...answer(asked, 1), dry_run: true })).toMatchObject({ updated: 1 });
  expect(await found("Zip")).toMatchObject([{ status: "resolved", assignee: "Ann" }]);
  const later = sheet("O1,Zip,open,Ann,2025-01-06 09:00,", "O2,Cuff,open,,2025-01-12 09:00,");
  expect(await importFile(desk, later)).toMatchObject({ created: 1, updated: 1 });
  expect((await importFile(desk, friday)).questions).toMatchObject([{ topic: "older_export" }]);
});
