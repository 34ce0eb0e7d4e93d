import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openDesk } from "../../support/desk.ts";
import { damageIn } from "../../support/doctor.ts";
import { eventually, mailIn, sending, withFiles } from "../../support/mail.ts";
import { placesHolding } from "../../support/traces.ts";

const pick = (list, n: number) => list[n % list.length];
const spellings = [(address) => address.toUpperCase(), encodeURIComponent, (address) => `${address}.Thanks`];

/** Refusals are part of a history: what matters is what the desk does when it says yes. */
const unlessRefused = (call) =>
  call.catch((error) => expect(error.message).toMatch(/customer|merged|overwrite|undone|no longer exist/) && undefined);

/** Some people's dealings with a desk, beside an account of whose each ticket and each word is. */
class History {
  people = [];
  /** By ticket number. */
  addresses = new Map();
  mails = [];
  replies = [];
  undoable = [];

  constructor(desk, label: string) {
    this.desk = desk;
    this.label = label;
    for (const letter of "abcd") this.newPerson(letter);
  }

  /** A person's name, addresses and words all end in their mark, as the search index drops the starts of words. */
  newPerson(letter: string) {
    const mark = `q${this.label}${letter}vwq`;
    this.people.push({
      letter,
      mark,
      name: `Zz${mark}`,
      addresses: [`zz${mark}@home.example`, `o'zz${mark}@work.example`],
    });
  }

  ownerOf = (address) => this.people.find(({ addresses }) => addresses.includes(address));
  ticket = (n) => pick([...this.addresses.keys()], n);

  async send(from: string, headers: object, more = "") {
    const author = this.ownerOf(from);
    const id = `${crypto.randomUUID()}@mail.example`;
    const word = `w${id.slice(0, 8)}${author.mark}`;
    const all = { From: `${author.name} <${from}>`, "Message-ID": `<${id}>`, Subject: word, ...headers };
    await mailIn(this.desk, withFiles(all, `${word} ${more}`, { [`${word}.txt`]: word }), from);
    const [{ ticket_no }] = await this.desk.sql(
      "select ticket_no from mails join tickets on tickets.id = ticket_id where message_id = ?",
      id,
    );
    if (!this.addresses.has(ticket_no)) this.addresses.set(ticket_no, from);
    this.mails.push({ id, from, author, word, ticket_no, copied: headers.Cc });
  }

  address = (n) => pick(pick(this.people, n).addresses, n % 5 === 0 ? 1 : 0);
  write = (a, b) => this.send(this.address(a), { Cc: this.address(b) });

  /** The writer of an earlier mail, or somebody who was sent a copy, answers it and mentions anybody. */
  async answer(a, b, c) {
    const earlier = pick(this.mails, a);
    if (!earlier) return;
    const from = b % 2 && this.ownerOf(earlier.copied) ? earlier.copied : earlier.from;
    await this.send(from, { "In-Reply-To": `<${earlier.id}>` }, `Ask ${pick(spellings, b)(this.address(c))}`);
  }

  async reply(a) {
    const ticket_no = this.ticket(a);
    const body = `Reply ${crypto.randomUUID()}`;
    const { seen } = await this.desk.call("get_ticket_detail", { ticket_no });
    await this.desk.call("reply_to_customer", { ticket_no, body, seen });
    this.replies.push({ body, to: this.addresses.get(ticket_no) });
  }

  /** Mostly of one customer, as others are refused. */
  async merge(a, b, c) {
    const into = this.ticket(a);
    const alike = [...this.addresses.keys()].filter(
      (one) => one !== into && this.addresses.get(one) === this.addresses.get(into),
    );
    const duplicate = (c % 3 && pick(alike, b)) || this.ticket(b);
    const merged = await unlessRefused(this.desk.call("merge_tickets", { into, ticket_nos: [duplicate] }));
    if (merged) this.undoable.push({ change_id: merged.change_id, former: [] });
  }

  async readdress(a, b, c) {
    const ticket_nos = [this.ticket(a), ...(c % 2 ? [this.ticket(c)] : [])];
    const customer_email = this.address(b);
    const update = { ticket_nos, customer_email, customer_name: this.ownerOf(customer_email).name };
    const updated = await unlessRefused(this.desk.call("update_tickets", update));
    if (!updated?.change_id) return;
    const former = [...this.addresses].filter(
      ([one, address]) => ticket_nos.includes(one) && address !== customer_email,
    );
    this.undoable.push({ change_id: updated.change_id, former });
    for (const one of ticket_nos) this.addresses.set(one, customer_email);
  }

  async undo(a) {
    const change = this.undoable.at(-1 - (a % 2));
    if (!change || !(await unlessRefused(this.desk.call("undo_change", { change_id: change.change_id })))) return;
    this.undoable.splice(this.undoable.indexOf(change), 1);
    for (const [one, address] of change.former) if (this.addresses.has(one)) this.addresses.set(one, address);
  }

  /** Replies then wait in the outbox until the history ends. */
  outage = () => this.desk.fail({ binding: "EMAIL", times: Infinity });

  async erase(a) {
    const [person] = this.people.splice(a % this.people.length, 1);
    await this.desk.fetch("/api/erasures", { json: { customers: person.addresses, confirm: true } });
    await this.desk.jobsDone();
    this.newPerson(`${person.letter}x`);
    const isTheirs = (address) => person.addresses.includes(address);
    for (const [one, address] of this.addresses) if (isTheirs(address)) this.addresses.delete(one);
    // Whatever stands on a person's ticket goes with it.
    this.mails = this.mails.filter(({ author, ticket_no }) => author !== person && this.addresses.has(ticket_no));
    this.undoable = this.undoable.filter(({ former }) => !former.some(([, address]) => isTheirs(address)));
    expect(await placesHolding(this.desk, person.mark)).toEqual([]);
    await this.expectOthersWhole();
  }

  async expectOthersWhole() {
    const { desk } = this;
    const tickets = await desk.sql("select ticket_no, customer_email from tickets");
    expect(tickets.map(Object.values)).toEqual(expect.arrayContaining([...this.addresses]));
    const texts = await desk.sql("select body as text from messages union all select description from tickets");
    const files = await desk.sql("select name, key from attachments where ticket_id is not null");
    const stored = (await (await desk.bindings()).FILES.list()).objects.map(({ key }) => key);
    const threads = (await desk.sql("select message_id from mails")).map(({ message_id }) => message_id);
    for (const { id, word } of this.mails) {
      expect(texts.filter(({ text }) => text.startsWith(word))).toHaveLength(1);
      expect(stored).toContain(files.find(({ name }) => name === `${word}.txt`)?.key);
      expect(threads).toContain(id);
    }
  }
}

const weights = { write: 3, answer: 5, reply: 5, merge: 4, readdress: 3, undo: 3, outage: 1, erase: 1 };
const step = fc.tuple(
  fc.oneof(...Object.entries(weights).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight }))),
  ...Array(3).fill(fc.nat(999)),
);

test("over random histories, mail goes only to its customer, and an erasure takes one person and no other", async () => {
  let now = Date.parse("2026-12-01T00:00:00Z");
  const desk = await openDesk({ settings: sending, now });
  const replies = [];
  const histories = await fc.sample(fc.noBias(fc.array(step, { minLength: 45, maxLength: 45 })), {
    numRuns: 3,
    seed: 14,
  });
  for (const [n, steps] of histories.entries()) {
    const history = new History(desk, `h${n}`);
    for (const [name, ...numbers] of [...steps, ["erase", n]]) {
      while (history.addresses.size < 3) await history.write(history.addresses.size % 2, 2);
      await history[name](...numbers);
    }
    replies.push(...history.replies);
    await desk.heal();
    now += 6 * 3_600_000;
    await desk.setClock(now);
    await eventually(async () => expect(await desk.sql("select 1 from outbox where state = 'queued'")).toEqual([]));
  }
  const sent = await desk.sentMail();
  expect(sent.length).toBeGreaterThan(5);
  expect(sent.map(({ to }) => to)).toEqual(
    sent.map(({ text }) => replies.find(({ body }) => text.startsWith(body)).to),
  );
  expect(await damageIn(desk)).toEqual({});
});
