// Run by mail-memory.test.ts, with --expose-gc. Reads the mail in a file as the Worker does, and prints the most memory
// that it held in MB. Local workerd neither enforces Cloudflare's limit nor reports buffers, so this runs in Node.
import { Hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { readMail } from "../../src/features/inbox/read.ts";

function held() {
  // The second collection waits for the first to free its buffers.
  gc();
  gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const before = held();
let peak = before;

/** Samples wherever something large has just been made, or is being read. */
function sampleAfter(target, name) {
  const original = target[name];
  target[name] = function (...values) {
    const result = original.apply(this, values);
    const sizes = [this?.size, values[0]?.length, values[0]?.byteLength, result?.length];
    if (sizes.some((size) => size > 1e6)) peak = Math.max(peak, held() + (this?.size ?? 0));
    return result;
  };
}
sampleAfter(Blob.prototype, "arrayBuffer");
sampleAfter(TextDecoder.prototype, "decode");
sampleAfter(Hash.prototype, "update");
sampleAfter(String.prototype, "matchAll");

const raw = readFileSync(process.argv[2]);
await readMail(raw, "li@example.com");
console.log(Math.round((peak - before) / 1e6));
