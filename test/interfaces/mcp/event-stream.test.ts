import { expect, test } from "vitest";
import { EventStream } from "../../../src/interfaces/mcp/streams/event-stream.ts";

test("a reader that stops is dropped, and one that keeps up is not", async () => {
  const [stalled, reading] = [new EventStream(1000), new EventStream(1000)];
  const reader = reading.body.getReader();
  for (let sent = 0; sent < 100; sent++) {
    for (const stream of [stalled, reading]) stream.send('"an update"');
    await reader.read();
  }
  expect([stalled.ended, reading.ended]).toEqual([true, false]);
  await expect(stalled.body.getReader().read()).rejects.toThrow(/too far behind/);
  reading.end();
});
