import { randomBytes } from "node:crypto";
import PostalMime from "postal-mime";
import { expect, test } from "vitest";
import { parseMail } from "../../../src/features/inbox/parse.ts";
import { readMail } from "../../../src/features/inbox/read.ts";
import { mime } from "../../support/mail.ts";

const mib = 1024 * 1024;
const base64 = (bytes: Buffer) => bytes.toString("base64").replace(/.{76}/g, "$&\r\n");
const part = (type, body, encoding = "8bit", more = "") =>
  `Content-Type: ${type}\r\nContent-Transfer-Encoding: ${encoding}\r\n${more}\r\n${body}`;
const multipart = (boundary, parts) =>
  `Preamble\r\n${parts.map((one) => `--${boundary}\r\n${one}\r\n`).join("")}--${boundary}--\r\nEpilogue\r\n`;
const mixed = (...parts) => mime({ "Content-Type": 'multipart/mixed;\r\n boundary="b"' }, multipart("b", parts));
const attached = 'Content-Disposition: attachment; filename="=?utf-8?B?5aO2?=.txt"\r\n';
const photo = part("image/jpeg", base64(randomBytes(6 * mib + 1)), "BASE64");

const comparable = ({ text, html, subject, attachments }) => ({
  text,
  html,
  subject,
  files: attachments.map(({ filename, mimeType, content }) => [filename, mimeType, Buffer.from(content).toBase64()]),
});

test.for(["\r\n", "\n"])(
  "a large mail reads just as the parser reads it whole, with lines ending in %j",
  async (end) => {
    const texts = [
      part("text/plain; charset=utf-8", "水壶漏水\r\n--b, it drips"),
      part("text/html", "<p>It drips</p>"),
    ];
    const source = mixed(
      part("multipart/alternative; boundary=b2", multipart("b2", texts)),
      photo,
      part("text/plain", "a=3Db=\r\nc =E5=A3=B6\r\nd = e", "quoted-printable", attached),
      part("text/csv", "a,b\r\n1,2\r\n"),
      part("application/pdf", "YQ==\r\nYmM=\r\nZGVm", "base64"),
      part("application/pdf", "", "base64"),
      part("message/rfc822", mime().toString(), "7bit", attached),
    );
    const raw = Buffer.from(source.toString().replaceAll("\r\n", end));
    const expected = comparable(await PostalMime.parse(raw));
    expect(expected.files).toHaveLength(6);
    expect(comparable(await parseMail(raw))).toEqual(expected);
  },
);

test("a text too long to parse is marked as cut, and an erasure still finds the address at its end", async () => {
  const html = `<p>Look</p><img src="data:image/png;base64,${randomBytes(5 * mib).toBase64()}"><p>mei@example.org</p>`;
  const source = mixed(part("text/html", base64(Buffer.from(html)), "base64"), part("text/csv", "a,b"));
  const mail = await readMail(source, "li@example.com");
  expect(mail).toMatchObject({ text: "Look", cut: true, mentions: expect.stringContaining("mei@example.org") });
  expect(mail.attachments.map(({ name }) => name)).toEqual(["text.csv"]);
});

test("a large mail's enclosed mail is attached whole", async () => {
  const enclosed = mime({ From: "mei@example.org" }).toString();
  const mail = await readMail(mixed(photo, part("message/rfc822", enclosed)), "li@example.com");
  expect(Buffer.from(mail.attachments[1].bytes).toString()).toBe(enclosed);
  expect(mail.mentions).toContain("mei@example.org");
});

test("a large mail of too many parts is rejected", async () => {
  const parts = Array.from({ length: 1100 }, () => part("text/plain", "Hi"));
  await expect(parseMail(mixed(photo, ...parts))).rejects.toThrow(/parts/);
});
