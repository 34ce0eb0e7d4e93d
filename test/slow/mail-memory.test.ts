import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/cli.ts";
import { mime, withFiles } from "../support/mail.ts";

const mib = 1024 * 1024;
/** One Chinese character doubles what a string takes. */
const lines = (megabytes: number) => `壶${`${"a".repeat(74)}\r\n`.repeat((megabytes * mib) / 76)}`;
const bytes = (megabytes: number) => Buffer.alloc(megabytes * mib, "kettle");
const enclosing = (mail) => mime({ "Content-Type": "message/rfc822" }, mail);

const mails = {
  "one file": () => withFiles({}, "Text", { "video.bin": bytes(18) }),
  "two files": () => withFiles({}, "Text", { "a.bin": bytes(9), "b.bin": bytes(9) }),
  "text and files": () => withFiles({}, lines(8), { "a.bin": bytes(6), "b.bin": bytes(6) }),
  "plain text": () => mime({}, lines(24.9)),
  "quoted HTML": () =>
    mime({ "Content-Type": "text/html; charset=utf-8", "Content-Transfer-Encoding": "quoted-printable" }, lines(24.9)),
  "a table": () => mime({ "Content-Type": "text/csv" }, lines(24.9)),
  "mails within mails": () => enclosing(enclosing(enclosing(withFiles({}, "Text", { "video.bin": bytes(18) })))),
};

test.for(Object.keys(mails))("the largest mail of %s is read well inside a Worker's 128 MB", async (shape) => {
  const file = join(scratchFolder(), "mail.eml");
  writeFileSync(file, mails[shape]());
  const script = join(import.meta.dirname, "mail-memory.ts");
  const { stdout } = await promisify(execFile)(process.execPath, ["--expose-gc", script, file]);
  const megabytes = Number(stdout);
  // Shown with --silent=false.
  console.log(`${shape}: ${megabytes} MB`);
  expect(megabytes).toBeGreaterThan(25);
  expect(megabytes).toBeLessThan(80);
});
