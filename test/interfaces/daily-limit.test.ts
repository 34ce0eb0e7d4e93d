import { expect, test } from "vitest";
import { openDesk } from "../support/desk.ts";
import { signedIn } from "../support/pages.ts";

const exceeded = (kind: string) => `D1_ERROR: Your account has exceeded D1's free tier daily row ${kind} limit.`;
const explained = /free plan's database allowance.*midnight UTC/;

test("past the free plan's daily reads, tools, the API and pages say so", async () => {
  const desk = await openDesk();
  const owner = await signedIn(desk);
  await desk.fail({ binding: "DB", times: null, message: exceeded("read") });
  await expect(desk.call("get_ticket_statistics")).rejects.toThrow(explained);
  const response = await desk.fetch("/api/tickets");
  expect([response.status, await response.text()]).toEqual([503, expect.stringMatching(explained)]);
  expect(await owner.text("/tickets", { "accept-language": "zh-CN" })).toContain("免费数据库额度已用完");
});

test("past its daily writes, a write says so and reading goes on", async () => {
  const desk = await openDesk({ tickets: [{ ticket_no: "T1" }] });
  await desk.fail({ binding: "DB", matching: "insert into", times: null, message: exceeded("write") });
  await expect(desk.call("add_note", { ticket_no: "T1", body: "Hi" })).rejects.toThrow(explained);
  expect(await desk.call("get_ticket_statistics")).toMatchObject({ total: 1 });
});
