import { Buffer } from "node:buffer";
import type { Attachment } from "postal-mime";
import { decodePart, type Part, partsOf } from "./parts.ts";

/** The most that the parser is given. It holds five copies or more of that, and a Worker has 128 MB in all. */
export const maxParsedBytes = 5 * 1024 * 1024;

export interface Abridged {
  source: Buffer;
  /** The texts of which `source` has only the beginning. */
  cutParts: Part[];
  /** Gives an attachment that was parsed from `source` its real content. */
  restore(attachment: Attachment): Attachment;
}

/** How much each text may keep. Short ones stay whole, and the long ones share what is left. */
function allowance(texts: readonly Part[]): number {
  let room = maxParsedBytes;
  for (const [n, size] of texts
    .map(({ body }) => body.length)
    .sort((one, other) => one - other)
    .entries()) {
    const share = Math.floor(room / (texts.length - n));
    if (size > share) return share;
    room -= size;
  }
  return Infinity;
}

/** A large mail with a short label in the place of each file, and with only the beginning of its longest texts. */
export function abridge(raw: Buffer): Abridged {
  const parts = partsOf(raw);
  const texts = parts.filter(({ kind }) => kind === "text");
  const most = allowance(texts);
  const files = new Map<string, Part>();
  function shortened(part: Part): Buffer {
    if (part.kind !== "file") return part.body.subarray(0, part.kind === "text" ? most : 0);
    const label = crypto.randomUUID();
    files.set(label, part);
    return Buffer.from(part.encoding === "base64" ? btoa(label) : label);
  }
  const pieces: Buffer[] = [];
  let done = 0;
  for (const part of parts.filter(({ body }) => body.length > 0)) {
    const start = part.body.byteOffset - raw.byteOffset;
    pieces.push(raw.subarray(done, start), shortened(part));
    done = start + part.body.length;
  }
  return {
    source: Buffer.concat([...pieces, raw.subarray(done)]),
    cutParts: texts.filter(({ body }) => body.length > most),
    restore(attachment) {
      const file = files.get(new TextDecoder().decode(bytesOf(attachment).subarray(0, 100)).trim());
      return file ? { ...attachment, content: decodePart(file) } : attachment;
    },
  };
}

/** Without a copy, where the parser gave bytes. */
export function bytesOf({ content }: Attachment): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  return content instanceof Uint8Array ? content : new Uint8Array(content);
}
