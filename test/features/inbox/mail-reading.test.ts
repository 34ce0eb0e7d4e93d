import { expect, test } from "vitest";
import { readMail } from "../../../src/features/inbox/read.ts";
import { checked, mime } from "../../support/mail.ts";

const read = (source: Buffer, envelope = "li@example.com") => readMail(source, envelope);

function encoded(text: string, charset: string): Buffer {
  const decoder = new TextDecoder(charset);
  const pairs = new Map();
  for (let code = 0xa140; code < 0xf7ff; code++) {
    const pair = Uint8Array.of(code >> 8, code & 255);
    pairs.set(decoder.decode(pair), [...pair]);
  }
  return Buffer.from([...text].flatMap((letter) => pairs.get(letter) ?? letter.charCodeAt(0)));
}

const parts = (type: string, ...some: string[]) =>
  mime(
    { "Content-Type": `multipart/${type}; boundary=b` },
    `${some.map((part) => `--b\r\n${part}\r\n`).join("")}--b--`,
  );

test.for([
  ["gbk", "王小明", "退货", "我买的杯子有一个裂缝，请问可以换一个新的吗？"],
  ["big5", "許功蓋", "退貨", "我買的杯子有一個裂縫，請問可以換一個新的嗎？"],
])("reads raw headers and undeclared text in %s", async ([charset, name, subject, text]) => {
  const source = (type: string, body = text) =>
    encoded(`From: "${name}" <li@example.com>\r\nSubject: ${subject}\r\nContent-Type: ${type}\r\n\r\n${body}`, charset);
  const withFile = `--b\r\nContent-Type: text/plain; charset=${charset}\r\n\r\n${text}\r\n--b\r\nContent-Type: image/gif; name="${subject}.gif"\r\n\r\nGIF\r\n--b--`;
  const expected = { from: { name, address: "li@example.com" }, subject, text };
  for (const type of [`text/plain; charset=${charset}`, "text/plain", "text/html"]) {
    expect(await read(source(type))).toMatchObject(expected);
  }
  const base64 = source("text/plain\r\nContent-Transfer-Encoding: base64", encoded(text, charset).toBase64());
  expect(await read(base64)).toMatchObject(expected);
  expect(await read(source("multipart/mixed; boundary=b", withFile))).toMatchObject({
    ...expected,
    attachments: [{ name: `${subject}.gif` }],
  });
});

test.for(["latin1", "utf8"])("leaves accented text in undeclared %s as it is", async (charset) => {
  const source = Buffer.from("From: li@example.com\r\nSubject: Größe\r\n\r\nLa théière est cassée", charset);
  expect(await read(source)).toMatchObject({ subject: "Größe", text: "La théière est cassée" });
});

test.for(["gbk", "utf-8"])("joins a character in %s wherever encoded words split it", async (charset) => {
  const bytes = charset === "gbk" ? encoded("杯子裂了", charset) : Buffer.from("杯子裂了");
  for (let at = 1; at < bytes.length; at++) {
    const words = [bytes.subarray(0, at), bytes.subarray(at)].map((part) => `=?${charset}?B?${part.toBase64()}?=`);
    const mail = await read(mime({ Subject: words.join("\r\n "), From: `${words.join(" ")} <li@example.com>` }));
    expect([mail.subject, mail.from.name]).toEqual(["杯子裂了", "杯子裂了"]);
  }
});

test.for([
  ["Please view this as HTML.", "<p>The lid of my kettle is cracked.</p>", "The lid of my kettle is cracked."],
  ["The *lid* is cracked.", "<p>The <b>lid</b> is cracked.</p>", "The *lid* is cracked."],
  ["The lid is cracked.", "<p></p>", "The lid is cracked."],
  ["The lid is cracked.", "<p>Sent by Formly</p>", "Sent by Formly\n\nThe lid is cracked."],
])("loses no words between the plain part %j and the HTML %j", async ([plain, html, text]) => {
  const source = parts("alternative", `\r\n${plain}`, `Content-Type: text/html\r\n\r\n${html}`);
  expect((await read(source)).text).toBe(text);
});

test("keeps pasted pictures, however they are quoted", async () => {
  const html = `Look <img src="data:image/png;base64,AAEC\r\nAw%3D%3D"><img src='data:image/jpeg;base64,BAU='>
    <img src=data:image/gif;base64,Bg== alt=x><img src="https://photos.example/1">`;
  const { text, attachments } = await read(mime({ "Content-Type": "text/html" }, html));
  expect(text).toBe("Look [https://photos.example/1]");
  expect(attachments.map(({ name, bytes }) => [name, ...bytes])).toEqual([
    ["picture-1.png", 0, 1, 2, 3],
    ["picture-2.jpeg", 4, 5],
    ["picture-3.gif", 6],
  ]);
});

const results = (text?: string) => `Authentication-Results: ${checked(text)["Authentication-Results"]}`;
const cloudflareHop = "Received: from mail.example.com by cloudflare-email.net (cloudflare) id 1";
const earlierHop = "Received: from laptop by mail.example.com";

test.for([
  ["verified", cloudflareHop, `ARC-${results().replace(":", ": i=1;")}`, results(), earlierHop],
  ["verified", results("dkim=pass header.d=example.com; spf=fail")],
  ["verified", results("spf=none smtp.helo=mx.example; spf=pass (it is listed) smtp.mailfrom=li@example.com")],
  ["unverified", cloudflareHop],
  ["unverified", cloudflareHop, earlierHop, results()],
  ["unverified", results("spf=none"), results()],
  ["unverified", `ARC-${results("arc=none")}`, results()],
  ["unverified", `ARC-${results()}`],
  ["unverified", "Authentication-Results: mx.example.net; dmarc=pass", results()],
  ["unverified", results("spf=pass smtp.mailfrom=eve@example.net; dkim=pass header.d=example.net; dmarc=none")],
  ["unverified", results("spf=none (dmarc=pass)")],
  ["unverified", results(), "From: li@example.com"],
  ["failed", results("spf=pass smtp.mailfrom=eve@example.net; dmarc=fail"), results()],
  ["failed", results("spf=fail; dkim=none")],
])("a sender is %s under %j, %j", async ([verdict, ...headers]) => {
  const source = Buffer.concat([Buffer.from(`${headers.join("\r\n")}\r\n`), mime()]);
  expect((await read(source)).verdict).toBe(verdict);
});
