import { execFile } from "node:child_process";
import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";

const suite = "node_modules/@modelcontextprotocol/conformance/dist/index.js";

test.for(["2025-11-25", "2026-07-28"])("passes every server scenario that %s requires", async (revision) => {
  const desk = await openDesk({ transport: null, vars: { TEST_FIXTURES: "1", LOCAL_NO_AUTH: "1" } });
  const options = ["server", "--url", `${desk.url}/mcp`, "--requirements", revision];
  const { error, output } = await new Promise((resolve) => {
    execFile(process.execPath, [suite, ...options], (error, output) => resolve({ error, output }));
  });
  console.log(output);
  expect(error).toBeNull();
});
