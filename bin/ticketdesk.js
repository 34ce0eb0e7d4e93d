#!/usr/bin/env node
import "./set-up.js";

// npm passes a signal only to the shell that it ran this in, which dies without passing it on.
if (process.env.npm_lifecycle_event === "start") {
  const shell = process.ppid;
  setInterval(() => process.ppid === shell || process.kill(process.pid), 250).unref();
}

await import("./strip-types.js");
await import("../src/interfaces/cli/main.ts");
