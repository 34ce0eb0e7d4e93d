import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { commit } from "../../../src/store/commit/commit.ts";
import { loadTickets } from "../../../src/store/tickets/load.ts";
import { cli, scratchFolder } from "../../support/cli.ts";
import { openDesk } from "../../support/desk.ts";
import { atDesk } from "../../support/features.ts";

const gif = Buffer.from("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=", "base64");
const svg = '<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>';
const tickets = [{ ticket_no: "T1", status: "open" }];

const put = (desk, path, body, init = {}) => desk.fetch(path, { method: "PUT", body, ...init });
const attach = (desk, name, body, init) =>
  put(desk, `/api/tickets/T1/attachments/${encodeURIComponent(name)}`, body, init);
const stored = async (desk) => (await (await desk.bindings()).FILES.list()).objects.length;

test.for([
  ["照片 (1).png", gif, "image/gif", "inline"],
  ["photo.png", "<!DOCTYPE html><script>alert(1)</script>", "text/html", "attachment"],
  ["logo.png", svg, "image/svg+xml", "attachment"],
  ["invoice", "%PDF-1.7\n", "application/pdf", "attachment"],
  ["orders.csv", "a,b\n", "text/csv", "attachment"],
  ["note.jpg", "just words", "text/plain", "attachment"],
  ["dump.txt", "\x01\x00\x02\x09", "application/octet-stream", "attachment"],
])("the attachment %s has its true type, and nothing in it can run", async ([name, body, mime_type, disposition]) => {
  const desk = await openDesk({ tickets });
  const { uri } = await (await attach(desk, name, body, { headers: { "content-type": "image/png" } })).json();
  const { attachments } = await desk.call("get_ticket_detail", { ticket_no: "T1" });
  expect(attachments).toEqual([{ uri, name, mime_type, size: body.length }]);
  const { contents } = await desk.client.readResource({ uri });
  expect(contents).toMatchObject([{ mimeType: mime_type, blob: Buffer.from(body).toString("base64") }]);
  const { url } = await desk.call("fetch", { id: uri });
  const response = await desk.fetch(url);
  expect(Buffer.from(await response.arrayBuffer())).toEqual(Buffer.from(body));
  expect(Object.fromEntries(response.headers)).toMatchObject({
    "content-type": mime_type,
    "content-disposition": expect.stringMatching(`^${disposition}; filename\\*=UTF-8''[\\w%.]+$`),
    "content-security-policy": expect.stringContaining("sandbox"),
    "x-content-type-options": "nosniff",
  });
  expect((await desk.fetch(url, { token: null })).status).toBe(401);
});

test("an upload that is refused, fails or is repeated leaves nothing more in R2", async () => {
  const desk = await openDesk({ tickets });
  const statuses = [
    await attach(desk, "big", new Blob([Buffer.alloc(10 * 1024 * 1024 + 1)]).stream(), { duplex: "half" }),
    await attach(desk, "empty", ""),
    await attach(desk, "form", new FormData()),
    await attach(desk, "a.gif", gif, { token: await desk.token("reader", ["read"]) }),
    await put(desk, "/api/tickets/T9/attachments/a.gif", gif),
    await put(desk, "/api/images/a.png", "<html>"),
  ].map(({ status }) => status);
  expect(statuses).toEqual([413, 400, 400, 403, 404, 400]);
  await desk.fail({ binding: "DB", when: "before", matching: "insert into attachments" });
  expect((await attach(desk, "a.gif", gif)).status).toBe(500);
  expect(await stored(desk)).toBe(0);
  const twins = await Promise.all([1, 2].map(async () => (await (await attach(desk, "a.gif", gif)).json()).uri));
  expect([twins[1], await stored(desk)]).toEqual([twins[0], 1]);
  expect(await desk.read(twins[0])).toEqual(gif);
});

test("the largest file reads back whole, and goes with its ticket", async () => {
  const desk = await openDesk({ tickets });
  const bytes = Buffer.alloc(10 * 1024 * 1024, 1);
  const { uri } = await (await attach(desk, "video", bytes)).json();
  expect((await desk.read(uri)).equals(bytes)).toBe(true);
  await atDesk(desk, async (desk) => {
    const edits = (await loadTickets(desk, ["T1"])).map((before) => ({ id: before.id, before, after: null }));
    await commit(desk, { action: "erase", scope: "admin", edits });
  });
  await expect(desk.read(uri)).rejects.toThrow("No attachment");
  expect([await stored(desk), await desk.sql("select * from attachments")]).toEqual([0, []]);
});

test("an image is replaced and removed with its object", async () => {
  const desk = await openDesk();
  await put(desk, "/api/images/shop/标志.svg", gif);
  expect(await (await put(desk, "/api/images/shop/标志.svg", svg)).json()).toMatchObject({ result: "updated" });
  expect(String(await desk.read("images://shop/标志.svg"))).toBe(svg);
  await expect.poll(() => stored(desk)).toBe(1);
  expect((await cli(desk, "docs", "remove", "images://shop/标志.svg")).code).toBe(0);
  await expect.poll(() => stored(desk)).toBe(0);
});

test("docs push loads a folder, names what it cannot, and changes nothing the second time", async () => {
  const desk = await openDesk();
  const folder = join(scratchFolder(), "help");
  const files = {
    "policies/退货 政策.MD": '\uFEFF---\r\ntitle: "退货"\r\n---\r\n七天内可退。\r\n',
    "welcome.md": "# Hello\nWe answer within a day.",
    "notes/on call.markdown": "Mei",
    "images/dot.gif": gif,
    "old.md": Buffer.from([0xcd, 0xcb, 0xbb, 0xf5]),
    "fake.png": "text",
    "huge.png": Buffer.alloc(11 * 1024 * 1024),
    "prices.xlsx": "",
    ".git/x.md": "hidden",
    "../private.md": "outside",
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  symlinkSync("../private.md", join(folder, "linked.md"));
  const first = await cli(desk, "docs", "push", folder);
  expect(first).toMatchObject({ code: 1, stdout: expect.stringContaining("4 created, 2 skipped, 3 rejected.") });
  expect(first.stdout).toMatch(/rejected +old.md +It is not UTF-8/);
  expect((await desk.call("search", { query: "可退" })).results).toMatchObject([
    { id: "docs://policies/退货%20政策", title: "退货", text: "七天内可退。" },
  ]);
  expect(await desk.read("docs://help/welcome")).toBe(files["welcome.md"]);
  expect([await desk.read("note://on call"), await desk.read("images://dot.gif")]).toEqual(["Mei", gif]);
  const second = await cli(desk, "docs", "push", folder, "--json");
  expect(JSON.parse(second.stdout)).toMatchObject({ created: 0, updated: 0, unchanged: 4 });
});
