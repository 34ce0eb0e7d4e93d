import * as fc from "fast-check";
import { expect, test } from "vitest";
import { foldQuotation } from "../../../src/features/inbox/quotes.ts";
import { textOfHtml } from "../../../src/model/tickets/html.ts";

const reply =
  "Sorry about the leak. Write to returns@shop.example if you like.\nWhich would you like?\nRefund\nReplacement";
const ending = "Shop [#TD-1]";
const earlier = { replies: [reply, "Old\n\ntext"], received: ["Yes"], endings: [ending] };
const shown = (text) => foldQuotation(text, earlier).body;
const marked = (text) => text.replace(/^/gm, "> ");
const gmail = "On Mon, Jan 4, 2027 at 10:00 AM Shop <s@shop.example> wrote:\n";
const outlook = "From: Shop <s@shop.example>\nSent: Monday\nTo: Li\nSubject: Re: Kettle\n";

const introductions = {
  Gmail: gmail,
  "Gmail, wrapped": "On Mon, Jan 4, 2027 at 10:00 AM Kettle Shop <\ns@shop.example> wrote:\n",
  "Gmail in Chinese": "Shop <s@shop.example> 于2027年1月4日周一 10:00写道：\n",
  "Gmail in German": "Am Mo., 4. Jan. 2027 um 10:00 Uhr schrieb Shop <s@shop.example>:",
  "Apple Mail": "> On 4 Jan 2027, at 10:00, Shop <s@shop.example> wrote:\n>",
  Yahoo: "    On Monday, January 4, 2027 at 10:00:00 AM GMT, Shop <s@shop.example> wrote:  \n ",
  Outlook: `________________________________\n${outlook}`,
  "Outlook, older": "-----Original Message-----\nFrom: Shop\n",
  "Outlook, with a warning": `${outlook}\nCAUTION: This email originated from outside of the organization.\n`,
  Foxmail: "发件人： Shop\n发送时间： 2027-01-04 10:00\n收件人： li",
  "QQ Mail":
    "------------------&nbsp;原始邮件&nbsp;------------------\n发件人: Shop <s@shop.example&gt;;\n\n主题:&nbsp;Re: Kettle\n",
  NetEase: '在 2027-01-04 10:00:00，"Shop" <s@shop.example> 写道：\n',
  "NetEase on a phone": "---- 回复的原邮件 ----\n| 发件人 | Shop |",
};

test.for(Object.entries(introductions))("folds the history of %s", ([, introduction]) => {
  const linked = reply.replace("returns@shop.example", "$&<mailto:$&>");
  const thread = `${reply}\n\n${ending}\n\n${outlook}\nYes\n\n${gmail}> Old\n>\n> text`;
  for (const history of [reply, marked(reply), linked, marked(reply.split("\n")[0]), thread]) {
    expect(shown(`Refund\n\n-- \nLi\n\n${introduction}\n${history}`)).toBe("Refund\n\n-- \nLi");
  }
});

test("keeps the quoted lines that an answer stands under, and folds those below the last", () => {
  const [first, ...rest] = marked(`${reply}\n${ending}`).split("\n");
  const answered = `${gmail}${first}\nNo`;
  expect(shown(`${answered}\n${rest.join("\n")}`)).toBe(answered);
});

test.for([
  `Hi\n${gmail}> Which would you like?\n\nReplacement`,
  `Hi\n${gmail}${marked(reply).replace("> Replacement", "Replacement")}`,
  `Hi\n${gmail}${marked(reply)} Yes!`,
  `Hi\n${outlook}\n${reply}\nRefund`,
  `Hi\n${outlook}\nAttention: the outside is dented.\nOld\ntext`,
  `Hi\n${gmail}${marked(reply).replace("leak.", "leak. [https://photos.example/1]")}`,
  "I choose this:\n> Write to returns@shop.example if you like.",
  "The carrier says:\n> Your parcel is lost.",
  "See this.\n\n-----Original Message-----\nFrom: Carrier\nSent: Monday\n\nLost.",
  marked(reply),
])("folds nothing of %j", (text) => {
  expect(shown(text)).toBe(text);
});

test("no line that the customer typed is ever hidden, and the two parts are the whole text", async () => {
  const typedLine = fc.oneof(
    fc.constantFrom("Refund", "Replacement", "Yes", "Old", "text", "Which would you like?", "退款", "-_-", ">5 broke"),
    fc.constantFrom(
      "From: Beijing",
      "Warning: it is wet outside",
      "On 3 May at 10:00 you wrote:",
      "Sent from my iPhone",
    ),
    fc.stringMatching(/^[a-z0-9][a-z0-9 .:?]{0,30}[a-z]$/),
  );
  const mails = fc.record({
    introduction: fc.constantFrom("", ...Object.values(introductions)),
    isMarked: fc.boolean(),
    deleted: fc.array(fc.nat(4), { maxLength: 3 }),
    typed: fc.array(fc.tuple(fc.nat(6), typedLine), { minLength: 1, maxLength: 3 }),
  });
  const property = fc.property(mails, ({ introduction, isMarked, deleted, typed }) => {
    // Without marks, a line that was deleted and typed again is the same mail, byte for byte.
    const quoted = [...reply.split("\n"), ending].map((line, n) =>
      isMarked ? (deleted.includes(n) ? "" : marked(line)) : line,
    );
    let text = "Hello\n";
    let typedTo = 0;
    for (const [place, next] of [introduction, ...quoted, ""].entries()) {
      for (const [, line] of typed.filter(([at]) => at === place)) {
        typedTo = text.length + line.length;
        text += `${line}\n`;
      }
      text += `${next}\n`;
    }
    const { body, quotation } = foldQuotation(text, earlier);
    expect(body + quotation).toBe(text);
    expect(body.slice(0, typedTo)).toBe(text.slice(0, typedTo));
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test("folds a quotation in HTML, and keeps lists", () => {
  const html = `<div>Two things:<ol type="i" start="99999"><li>Lid</li><li>Cord</li></ol></div>
    <div>On 4 Jan 2027, Shop &lt;s@shop.example&gt; wrote:</div><blockquote><p>Old</p><p>text</p></blockquote>`;
  expect(shown(textOfHtml(html))).toBe("Two things:\n 1. Lid\n 2. Cord");
});

test("deep quotations and lists do not multiply the text", () => {
  const html = `${"<blockquote><ul><li>".repeat(50)}${"a<br>".repeat(1000)}`;
  const text = textOfHtml(html);
  expect(text.match(/a/g)).toHaveLength(1000);
  expect(text.length).toBeLessThan(15_000);
});
