import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { openDesk } from "../../support/desk.ts";

test("ticketdesk watch prints each change, and fails when the desk ends its stream", async () => {
  const desk = await openDesk({ transport: null });
  const options = ["--url", desk.url, "--token", await desk.token("watcher", ["read"]), "--json"];
  const watch = spawn(process.execPath, ["src/interfaces/cli/main.ts", "watch", "tickets://退货 1", ...options]);
  onTestFinished(() => void watch.kill());
  const [out, err] = [watch.stdout, watch.stderr].map((input) => createInterface({ input })[Symbol.asyncIterator]());
  expect((await err.next()).value).toMatch(/^Watching/);
  await desk.seed([{ ticket_no: "退货 1" }]);
  expect(JSON.parse((await out.next()).value)).toMatchObject({ uri: "tickets://退货 1" });
  const exit = once(watch, "exit");
  await desk.fetch("/api/tokens/watcher", { method: "DELETE" });
  expect(await exit).toEqual([1, null]);
});
