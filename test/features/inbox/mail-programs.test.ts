import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { answering, mailIn, mailsOut, mime, sending, support } from "../../support/mail.ts";

// Answers written after the manner of each mail program, to a reply that the desk really sent.

const desk = await openDesk({ settings: sending });
const body =
  "Sorry about the kettle. We will send you a new one as soon as we know a little more about the one you have.\n\n" +
  "Is it red or blue?\n漏水的位置在哪里？";
await mailIn(desk, mime());
await desk.call("reply_to_customer", { ticket_no: "TD-1", body, status: "resolved" });
const [reply] = await mailsOut(desk, 1);

const gbkOf = new Map<string, number[]>();
for (let lead = 0xa1; lead <= 0xf7; lead++) {
  const decoder = new TextDecoder("gbk");
  for (let trail = 0xa1; trail <= 0xfe; trail++) gbkOf.set(decoder.decode(Uint8Array.of(lead, trail)), [lead, trail]);
}
const gbk = (text: string) => Buffer.from([...text].flatMap((letter) => gbkOf.get(letter) ?? letter.charCodeAt(0)));

const shop = `Kettle Shop &lt;<a href="mailto:${support}">${support}</a>&gt;`;
const quoted = reply.text.replace(/http\S+/, '<a href="$&">$&</a>').replaceAll("\n", "<br>");
const wrapped = reply.text.replace(/(.{60,70}) /g, "$1\n");
const plain = (text) => ["text/plain; charset=utf-8", Buffer.from(text)];
const html = (text) => ["text/html; charset=utf-8", Buffer.from(text)];
const chinese = (text, charset) => [`text/html; charset="${charset}"`, gbk(text)];

test.for([
  [
    "Gmail",
    plain(
      `Red.\n\nOn Mon, Jan 4, 2027 at 10:00\u202fAM Kettle Shop <${support}>\nwrote:\n\n${wrapped.replace(/^/gm, "> ")}`,
    ),
    "Red.",
  ],
  [
    "Gmail, in HTML",
    html(`<div dir="ltr">Red.</div><br><div class="gmail_quote"><div class="gmail_attr">${shop} 于2027年1月4日周一 10:00写道：<br></div>
      <blockquote class="gmail_quote">${quoted}</blockquote></div>`),
    "Red.",
  ],
  [
    "Outlook, with an answer inside the history",
    html(`<p class=MsoNormal>See below.<o:p></o:p></p><p><o:p>&nbsp;</o:p></p><hr><div id="divRplyFwdMsg"><b>From:</b> ${shop}<br>
      <b>Sent:</b> Monday, January 4, 2027 10:00 AM<br><b>To:</b> Li Na<br><b>Subject:</b> Re: Kettle leaks</div><div>&nbsp;</div>
      <div>${quoted.replace("blue?", 'blue?<br><span style="color:red">red</span>')}</div>`),
    expect.stringMatching(/^See below.*red or blue\?\nred\n漏水的位置在哪里？$/s),
  ],
  [
    "Apple Mail, with the answer below",
    html(`<div><br><blockquote type="cite">On 4 Jan 2027, at 10:00, ${shop} wrote:<br><br></blockquote></div>
      <blockquote type="cite"><div>\ufeff${quoted}</div></blockquote><div>Red.</div><div>Sent from my iPhone</div>`),
    expect.stringMatching(/> Is it red or blue.*\nRed.\nSent from my iPhone$/s),
  ],
  [
    "QQ Mail",
    chinese(
      `<div>壶底。</div><div><br></div><div>------------------&nbsp;原始邮件&nbsp;------------------</div>
      <div><div><b>发件人:</b> "Kettle Shop" &lt;${support}&gt;;</div><div><b>发送时间:</b>&nbsp;2027年1月4日(星期一) 上午10:00</div>
      <div><b>收件人:</b>&nbsp;"李娜"&lt;li@example.com&gt;;<wbr></div><div><b>主题:</b>&nbsp;Re: Kettle leaks</div></div><div><br></div>${quoted}`,
      "gb18030",
    ),
    "壶底。",
  ],
  [
    "NetEase",
    chinese(
      `<div>壶底。</div><pre><br>在 2027-01-04 10:00:00，"Kettle Shop" &lt;${support}&gt; 写道：\n${reply.text.replace(/^/gm, "&gt;")}</pre>`,
      "GBK",
    ),
    "壶底。",
  ],
  [
    "NetEase on a phone",
    chinese(
      `<div>壶底。</div><div>---- 回复的原邮件 ----</div><table><tr><td>发件人</td><td>${shop}</td></tr>
      <tr><td>日期</td><td>2027年01月04日 10:00</td></tr><tr><td>主题</td><td>Re: Kettle leaks</td></tr></table><div>${quoted}</div>`,
      "GBK",
    ),
    "壶底。",
  ],
  [
    "Foxmail",
    chinese(
      `<div>壶底。</div><blockquote><div>&nbsp;</div><div><div><b>发件人：</b>&nbsp;<a href="mailto:${support}">Kettle Shop</a></div>
      <div><b>发送时间：</b>&nbsp;2027-01-04&nbsp;10:00</div><div><b>主题：</b>&nbsp;Re: Kettle leaks</div></div><div>${quoted}</div></blockquote>`,
      "GB2312",
    ),
    "壶底。",
  ],
])("folds the quotation that ends an answer from %s", async ([, [type, bytes], shown]) => {
  const headers = { ...answering(reply), "Content-Type": type, "Content-Transfer-Encoding": "base64" };
  await mailIn(desk, mime(headers, bytes.toString("base64")));
  const { messages } = await desk.call("get_ticket_detail", { ticket_no: "TD-1" });
  expect(messages.at(-1).body).toEqual(shown);
});

test("reads a subject that is split inside a character, and keeps an inline picture under its Chinese name", async () => {
  const word = (bytes) => `=?gb2312?B?${bytes.toString("base64")}?=`;
  const subject = gbk("水壶漏水了");
  const headers = {
    Subject: `${word(subject.subarray(0, 3))}\r\n\t${word(subject.subarray(3))}`,
    From: `"${word(gbk("李娜"))}" <li@example.com>`,
    "Content-Type": 'multipart/related;\r\n\tboundary="----=_001"',
  };
  const parts = [
    'Content-Type: text/html; charset="GB2312"\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n=CB=AE=BA=\r\n=F8<img src=3D"cid:p">',
    `Content-Type: image/gif; name="${word(gbk("照片.gif"))}"\r\nContent-ID: <p>\r\n\r\nGIF89a`,
  ];
  await mailIn(desk, mime(headers, `${parts.map((part) => `------=_001\r\n${part}\r\n`).join("")}------=_001--\r\n`));
  expect(await desk.call("get_ticket_detail", { ticket_no: "TD-2" })).toMatchObject({
    subject: "水壶漏水了",
    customer_name: "李娜",
    description: "水壶",
    attachments: [{ name: "照片.gif" }],
  });
});
