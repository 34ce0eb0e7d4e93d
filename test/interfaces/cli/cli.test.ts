import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { cli, runCli } from "../../support/cli.ts";
import { openDesk, ownerToken } from "../../support/desk.ts";

const desk = await openDesk({ tickets: [{ ticket_no: "T1", subject: "水壶破损", status: "open" }] });

test("list shows tools, resources, templates and prompts", async () => {
  const { stdout } = await cli(desk, "list");
  expect(stdout).toMatch(/get_ticket_detail.*tickets:\/\/open.*\{ticket_no\}.*analyze_priority_tickets/s);
});

test("call gives the tool's result, and takes the MCP URL as the desk's address", async () => {
  const where = ["--url", `${desk.url}/mcp`, "--token", ownerToken];
  const { stdout } = await runCli(["call", "query_tickets_by_status", '{"status":"待处理"}', "--json", ...where]);
  expect(JSON.parse(stdout)).toEqual(await desk.call("query_tickets_by_status", { status: "open" }));
});

test("read and prompt print what a client gets", async () => {
  expect(JSON.parse((await cli(desk, "read", "tickets://T1")).stdout)).toMatchObject({ subject: "水壶破损" });
  const { stdout } = await cli(desk, "prompt", "analyze_priority_tickets", "lang=zh");
  expect(stdout.trim()).toBe((await desk.prompt("analyze_priority_tickets", { lang: "zh" })).trim());
});

test("settings changes values by their dotted names, and waits until they are in effect", async () => {
  const desk = await openDesk({ tickets: [{ created_at: "2026-12-01T00:00:00Z" }], settings: { language: "zh" } });
  const changes = ["shop_name=1688", "time_zone=Asia/Shanghai", "sla.low.first_reply_hours=3", "language="];
  expect((await cli(desk, "settings", ...changes)).stdout).toMatch(/^sla\.low\.first_reply_hours +3$/m);
  expect(await desk.read("config://app")).toMatchObject({
    shop_name: "1688",
    time_zone: "Asia/Shanghai",
    language: "en",
    sla: { low: { first_reply_hours: 3, resolution_hours: 40 } },
  });
});

test("stored text cannot drive the terminal, and JSON keeps its value", async () => {
  const shop_name = "a\u001b]0;title\u0007\u009b2J\rb\u202ec";
  const desk = await openDesk({ settings: { shop_name } });
  const [text, json] = await Promise.all([cli(desk, "settings"), cli(desk, "settings", "--json")]);
  expect((text.stdout + json.stdout).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(JSON.parse(json.stdout)).toMatchObject({ shop_name });
});

test.for([
  [["call", "get_ticket_detail", '{"ticket_no":"T9"}'], /T9/],
  [["call", "get_ticket_detail", "{ticket_no:1}"], /Give a JSON object/],
  [["read", "nothing://here"], /nothing:\/\/here/],
  [["settings", "time_zone=Mars/Olympus"], /time_zone/],
  [["settings", "language"], /name=value/],
  [["list", "--token", "wrong"], /token is not one of this desk's.*--token/],
  [["list", "--url", "desk"], /starting with https/],
])("%j fails and says why", async ([values, reason]) => {
  expect(await cli(desk, ...values)).toEqual({ code: 1, stdout: "", stderr: expect.stringMatching(reason) });
});

test("says how to start a desk when none answers", async () => {
  const mute = createServer((socket) => socket.resetAndDestroy()).listen(0, "127.0.0.1");
  await once(mute, "listening");
  const { stderr } = await cli({ url: `http://127.0.0.1:${mute.address().port}` }, "list");
  mute.close();
  expect(stderr).toMatch(/No desk answers at .*ticketdesk serve/);
});

test("on an older Node, says in one line which one to install", async () => {
  const old = `data:text/javascript,Object.defineProperty(process.versions,'node',{value:'24.9.0'})`;
  expect(await runCli(["--version"], { env: { NODE_OPTIONS: `--import ${old}` } })).toEqual({
    code: 1,
    stdout: "",
    stderr: "Ticketdesk needs Node 26 or later, and this is 24.9.0. Install it from https://nodejs.org.\n",
  });
});
