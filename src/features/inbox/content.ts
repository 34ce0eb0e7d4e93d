import { Buffer } from "node:buffer";
import { textOfHtml } from "../../model/tickets/html.ts";
import type { Upload } from "../knowledge/uploads.ts";
import type { ParsedMail } from "./parse.ts";

/** Of text that is looked at. The time that HTML takes grows with the square of its depth, so its tags are counted. */
export const maxTextLength = 500_000;
const maxTags = 20_000;
/** Beyond these, pictures are only in the mail as it came. */
const maxPictures = 1000;

/** A file in an attribute or a style. Between quotes, its base64 may be broken into lines. */
const embedded = /(["'(]|=)data:(\w+)\/([\w.+-]{1,50})[^,"'<>]{0,100};base64,((?<==data:[^,]*,)[^\s>]*|[\w+/=%\s]*)/gi;

export interface Text {
  text: string;
  /** Whether the text goes on beyond what was read. */
  cut: boolean;
}

const unescaped = (data: string): string => data.replace(/%[0-7][\da-f]/gi, decodeURIComponent);

/** Takes the pictures that were pasted into HTML as `data:` addresses out of it, as files. */
function takePictures(source: string): { html: string; pictures: Upload[] } {
  const found = new Map<string, Upload>();
  const html = source.replace(embedded, (_, opening: string, type: string, subtype: string, data: string) => {
    if (/^image$/i.test(type) && found.size < maxPictures) {
      const name = `picture-${found.size + 1}.${subtype.toLowerCase().replace(/\+.*/, "")}`;
      found.getOrInsertComputed(data, () => ({ name, bytes: Buffer.from(unescaped(data), "base64") }));
    }
    return `${opening}data:,`;
  });
  return { html, pictures: [...found.values()] };
}

function textFrom(whole: string, convert = (text: string): string => text): Text {
  const read = whole
    .slice(0, maxTextLength)
    .split("<", maxTags + 1)
    .join("<");
  const text = convert(read).replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ").trim();
  return { text, cut: read.length < whole.length };
}

const wordsIn = ({ text }: Text): Set<string> => new Set(text.match(/\p{Script=Han}|[\p{L}\p{N}]+/gu));

/**
 * The HTML is what the writer saw, and the plain part may be a mere stub, so that is taken only if it has every word of
 * the HTML. Where it has more words of its own than the HTML has in all, either may be the stub, and both are kept.
 */
function fuller(plain: Text, rich: Text): Text {
  const [plainWords, richWords] = [wordsIn(plain), wordsIn(rich)];
  if (plain.text && richWords.isSubsetOf(plainWords)) return plain;
  if (plainWords.difference(richWords).size <= richWords.size) return rich;
  return { text: `${rich.text}\n\n${plain.text}`, cut: plain.cut || rich.cut };
}

function withoutOpenTag(html: string): string {
  const opening = html.lastIndexOf("<");
  return opening > html.lastIndexOf(">") ? html.slice(0, opening) : html;
}

/** What a mail says, and the pictures that are pasted into it. */
export function contentOf({ text: plain = "", html: rich = "", cutParts }: ParsedMail): Text & { pictures: Upload[] } {
  const abridged = cutParts.length > 0;
  // A cut may fall inside a tag, and half of its picture is of no use.
  const { html, pictures } = takePictures(abridged ? withoutOpenTag(rich) : rich);
  const { text, cut } = fuller(textFrom(plain), textFrom(html, textOfHtml));
  return { text, cut: cut || abridged, pictures };
}
