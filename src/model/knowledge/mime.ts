import { getMimeType } from "hono/utils/mime";

const markup: readonly [RegExp, string][] = [
  [/^(?:<[?!][^>]*>\s*)*<svg[\s>]/i, "image/svg+xml"],
  [/^(?:<[?!][^>]*>\s*)*<(?:!doctype html|html|head|body|script)[\s>]/i, "text/html"],
  [/^<\?xml/, "application/xml"],
];

/** What a file is, from its bytes. Its name only tells one kind of text from another; a declared type is not asked. */
export async function mimeTypeOf(bytes: Uint8Array, name: string): Promise<string> {
  const start = new TextDecoder().decode(bytes.subarray(0, 4096)).trimStart();
  const marked = markup.find(([pattern]) => pattern.test(start))?.[1];
  const { fileTypeFromBuffer } = await import("file-type");
  const found = marked ?? (await fileTypeFromBuffer(bytes).catch(() => undefined))?.mime;
  if (found) return found;
  if (start.includes("\0")) return "application/octet-stream";
  const [named = ""] = getMimeType(name.toLowerCase())?.split(";") ?? [];
  return /^text\/|^application\/json$/.test(named) ? named : "text/plain";
}

/** A resource read holds a file several times over, as bytes, base64 and JSON, in a Worker's 128 MB. */
export const maxFileBytes = 10 * 1024 * 1024;
