import { describe, expect, test } from "vitest";
import { withoutShopName } from "../../../src/features/analytics/topics/shop-names.ts";
import { Random } from "../../../src/features/demo/random.ts";
import { glossaryOf } from "../../../src/model/search/glossary.ts";
import { demoNow, openDemo } from "../../support/demo.ts";
import { openDesk } from "../../support/desk.ts";
import { startImport, undoImport } from "../../support/import.ts";

const now = Date.parse("2026-12-16T12:00:00Z");
const day = 86_400_000;

const everyday = [
  "Where is my parcel?",
  "I need an invoice.",
  "The lamp flickers.",
  "快递还没到",
  "想申请退款",
  "尺码不合适",
];

/** So many tickets in the last seven days, or in the four weeks before them. */
function written(when: "now" | "before", count: number, texts = everyday, fields = {}) {
  const random = new Random(count, texts.length);
  return Array.from({ length: count }, (_, n) => ({
    description: texts[n % texts.length],
    created_at: Math.floor(now - (when === "now" ? random.next() * 6 : 7 + random.next() * 27) * day),
    ...fields,
  }));
}

const usual = [...written("before", 240), ...written("now", 60)];

async function detect(tickets) {
  const desk = await openDesk({ now, tickets });
  return desk.call("detect_emerging_issues");
}

test("new phrases are whole words in either language and script, merged, with their tickets", async () => {
  const chinese = ["付款时提示网关超时", "又是網關超時了", "网关超时，换卡也不行", "一直网关超时怎么办"];
  const english = ["Swollen battery, sparks too", "It has a swollen battery; sparks!", "SWOLLEN BATTERIES again"];
  const desk = await openDesk({ now, tickets: [...written("now", 24, chinese), ...usual] });
  const swollen = await desk.seed(written("now", 18, english));
  const { topics, sampled } = await desk.call("detect_emerging_issues");
  expect(sampled).toBe(false);
  expect(topics).toMatchObject([
    { term: expect.stringMatching(/^(网关超时|網關超時)$/), count: 24, expected: 0 },
    { term: "swollen battery", count: 18, related_terms: ["sparks"] },
  ]);
  expect(topics[1].ticket_nos.toSorted()).toEqual(swollen.toSorted());
});

test("a ticket with no other text is read by its rating comment", async () => {
  const tickets = [...usual, ...written("now", 12, ["Smells burnt"])];
  const { topics } = await detect(
    tickets.map(({ description, ...rest }) => ({ ...rest, satisfaction_comment: description })),
  );
  expect(topics).toMatchObject([{ term: "Smells burnt", count: 12 }]);
});

test("a familiar term is set against its earlier share", async () => {
  const { topics } = await detect([...usual, ...written("now", 60, ["An invoice"])]);
  expect(topics).toMatchObject([{ term: "invoice", count: 70, expected: 20 }]);
});

test("a topic is named after the trouble rather than the product", async () => {
  const texts = ["Air fryer: smoke", "Smoke from my air fryer", "About that air fryer"];
  const { topics } = await detect([...usual, ...written("now", 30, texts, { product: "Air fryer" })]);
  expect(topics).toMatchObject([{ term: "smoke", count: 20, related_terms: expect.arrayContaining(["air fryer"]) }]);
});

test.for([
  ["more of everything", written("now", 400), usual],
  ["dates and order numbers", written("now", 30, ["December 14", "20261214", "12月14日"]), usual],
  ["a history without text", written("before", 900, [null]), usual],
])("%s is no topic", async ([, some, others]) => {
  expect(await detect([...some, ...others])).toMatchObject({ topics: [], note: expect.stringContaining("chance") });
});

test("a burst from one sender is marked, comes after the trends, and calls for no article", async () => {
  const alarms = written("now", 30, ["Stock feed stopped"], { customer_email: "monitor@example.com" });
  const desk = await openDesk({ now, tickets: [...usual, ...alarms, ...written("now", 20, ["Smoke"])] });
  const { topics, note } = await desk.call("detect_emerging_issues");
  expect(topics).toMatchObject([{ term: "Smoke" }, { term: "Stock feed stopped", count: 30, senders: 1 }]);
  expect(topics[0].senders).toBeUndefined();
  expect(note).toContain("one sender");
  const report = await desk.read("tickets://report");
  expect(report).toContain("it is in 30 tickets, all from one sender");
  expect(report).toContain("“Stock feed stopped”: 30 tickets, all from one sender");
  expect(report.split("Frequent topics with no help article")[1]).not.toContain("Stock feed");
});

test("one trouble in two languages is one topic, by the glossary, its product or its type", async () => {
  const about = (count, text, product?) => written("now", count, [text], { product });
  const troubles = [
    [about(24, "Leaking"), about(23, "漏水")],
    [about(22, "Mould", "Tent"), about(21, "发霉", "Tent")],
    // These are about other products, or the glossary tells them apart.
    [about(20, "Rust", "Pan"), about(19, "冒烟", "Fan")],
    [about(18, "Scratched", "Desk"), about(17, "缺货", "Desk")],
    [written("now", 16, ["Phishing"], { issue_type: "Fraud" }), written("now", 15, ["诈骗"], { issue_type: "Fraud" })],
  ];
  const { topics } = await detect([...written("before", 1200), ...written("now", 300), ...troubles.flat(2)]);
  expect(topics.map(({ term, other_language_term, count }) => [term, other_language_term, count])).toEqual([
    ["Leaking", "漏水", 47],
    ["Mould", "发霉", 43],
    ["Rust", undefined, 20],
    ["冒烟", undefined, 19],
    ["Scratched", undefined, 18],
    ["缺货", undefined, 17],
    ["Phishing", "诈骗", 31],
  ]);
});

describe("the shop's name", () => {
  const glossary = glossaryOf({ glossary: [] });
  const en = ["wrong colour", "lid is cracked", "parcel is late", "invoice needed"];
  const zh = ["颜色发错了", "包裹还没到", "想要发票", "申请退款"];
  const repeated = (subjects) => Array(5).fill(subjects).flat();

  test.for([
    ["Kettleco", en.map((subject) => `Kettleco: ${subject}`)],
    ["Blue Fox Home", [...en.map((subject) => `${subject} - Blue Fox Home`), ...en, ...en]],
    ["Kettleco", [...en.map((subject) => `My Kettleco ${subject}`), ...en]],
    ["小熊家居官方旗舰店", zh.map((subject) => `【小熊家居官方旗舰店】${subject}`)],
    ["小熊", zh.map((subject) => `小熊商城的${subject}`)],
  ])("%s is found in the subjects", ([name, subjects]) => {
    const left = withoutShopName(repeated(subjects), "Ticketdesk", glossary).join();
    expect(left).not.toContain(name);
    expect(left).toMatch(/parcel is late|包裹还没到/);
  });

  test("is taken from the settings, as a whole word", () => {
    expect(withoutShopName(["ace parcel", "replacement", "Ace的快递"], "Ace", glossary)).toEqual([
      "| parcel",
      "replacement",
      "|的快递",
    ]);
  });

  test.for([
    [["Gift wrapping please", "Is there gift wrapping?", "Gift wrapping torn", "Price of gift wrapping"]],
    [en.map((subject) => `Refund: ${subject}`)],
  ])("is not a topic that most tickets have: %s", ([subjects]) => {
    expect(withoutShopName(repeated(subjects), "Ticketdesk", glossary)).toEqual(repeated(subjects));
  });
});

test("no article is proposed on the shop's name, a fragment, or a topic that has one in other words", async () => {
  const subjects = ["Lid is cracked", "查询", "修改地址", "Gift wrapping", "Invoice", "发票"];
  const tickets = written("now", 60).map(({ created_at }, n) => ({
    created_at,
    subject: `Kettleco: ${subjects[n % 6]}`,
  }));
  const desk = await openDesk({ now, tickets });
  await desk.call("save_document", { uri: "docs://help/damage", content: "# Damaged goods\n\nSend us a photo." });
  await desk.call("save_document", { uri: "docs://help/orders", content: "# 订单\n\n发货前可以修改收货地址。" });
  const report = await desk.read("tickets://report");
  expect(report).toMatch(/help article on (“Invoice” \/ “发票”|“发票” \/ “Invoice”): it is in 20 tickets/);
  const [, gaps] = report.split("Frequent topics with no help article");
  expect(gaps).toContain("Gift wrapping");
  expect(gaps).not.toMatch(/Kettleco|cracked|查询|地址/);
});

test("a desk without history, or without dates, says so", async () => {
  expect((await detect(written("now", 50))).note).toContain("too few");
  expect((await detect([{ description: "Undated" }])).note).toContain("No ticket");
});

test("a busy week is sampled, yet counted in full, at a cost that older tickets do not raise", async () => {
  const desk = await openDesk({
    now,
    tickets: [...usual, ...written("now", 4000), ...written("now", 333, ["电池鼓包"])],
  });
  const first = await desk.measure(() => desk.call("detect_emerging_issues"));
  expect(first.result).toMatchObject({
    sampled: true,
    period: { tickets: 4393 },
    topics: [{ term: "电池鼓包", count: 333 }],
  });
  await desk.seed(written("now", 1000, ["电池鼓包"], { created_at: now - 100 * day }));
  const second = await desk.measure(() => desk.call("detect_emerging_issues"));
  expect(second.result).toEqual(first.result);
  expect(second.rowsRead).toBeLessThan(first.rowsRead + 50);
});

test("the report lists frequent topics by their subjects, with true counts", async () => {
  const about = (count, ...subjects) =>
    written("now", count, ["Hello there"]).map((ticket, n) => ({ ...ticket, subject: subjects[n % subjects.length] }));
  const tickets = [
    ...about(500, "Gift wrapping please", "Is there gift wrapping?"),
    ...about(300, "怎么开发票", "我的发票呢"),
  ];
  const desk = await openDesk({ now, tickets });
  const [, section] = (await desk.read("tickets://report")).split("Frequent topics with no help article");
  expect(section).toMatch(/gift wrapping \| 500 .*发票 \| 300 /s);
  expect(section).not.toMatch(/hello/i);
});

describe("on the demo shop, in two calls", async () => {
  const desk = await openDemo();
  const period = "last_7_days";

  test("why refunds rose against last week", async () => {
    const why = await desk.call("explain_change", { metric: "volume", issue_type: "Refund", period });
    expect(why.verdict).toBe("driven_change");
    expect(why.drivers[0]).toMatchObject({ dimension: "product", value: "Electric kettle" });
    expect(why.drivers[0].contribution).toBeGreaterThan(why.change / 2);
    const found = await desk.call("search_tickets", {
      query: "leak",
      issue_type: "Refund",
      product: why.drivers[0].value,
      period,
    });
    expect(found.total).toBe(60);
  });

  test("what is newly going wrong", async () => {
    const { topics } = await desk.call("detect_emerging_issues");
    const terms = topics.map(({ term, other_language_term }) => `${term} ${other_language_term}`).join();
    for (const trouble of [/leak/i, /漏水/, /sorting hub/, /滞留|转运中心/, /E4102|timeout/])
      expect(terms).toMatch(trouble);
    expect(topics).toHaveLength(3);
    const leak = topics.find(({ term }) => term.includes("漏水"));
    const ticket = await desk.call("get_ticket_detail", { ticket_no: leak.ticket_nos[0] });
    expect(ticket.product).toBe("Electric kettle");
    expect(Date.parse(demoNow) - Date.parse(ticket.created_at)).toBeLessThan(7 * day);
  });

  test("why satisfaction fell, with the comments", async () => {
    const { drivers } = await desk.call("explain_change", { metric: "satisfaction", period });
    const kettle = drivers.slice(0, 2).find(({ value }) => value === "Electric kettle");
    expect(kettle.contribution).toBeLessThan(-0.2);
    for (const { comment } of kettle.examples) expect(comment).toMatch(/leak|漏水/);
  });
});

describe("the report's topics", () => {
  const smoking = written("now", 12, ["Smoke"]).map(({ created_at }, n) => ({
    subject: "Smoke",
    customer_email: `c${n}@example.com`,
    status: "open",
    created_at,
  }));

  async function opened(uri = "tickets://report") {
    const desk = await openDesk({ now, tickets: usual });
    const ticket_nos = await desk.seed(smoking);
    const counted = async () => Number(/“Smoke”: (\d+) tickets/.exec(await desk.read(uri))?.[1]);
    expect(await counted()).toBe(12);
    /** Any statement that counts mentions fails from here on. */
    const forbidMining = () => desk.fail({ binding: "DB", matching: "writersBefore", times: Infinity });
    return { desk, ticket_nos, counted, forbidMining };
  }

  const minutes = (count) => now + count * 60_000;

  test("are served as of their own time, beside exact figures, and catch up in the background", async () => {
    const { desk, ticket_nos, counted } = await opened();
    await desk.call("update_tickets", { ticket_nos: [ticket_nos[0]], subject: "Steam", status: "resolved" });
    await desk.setClock(minutes(5));
    const report = await desk.read("tickets://report");
    const [time, later] = [now, minutes(5)].map((at) => new Date(at).toISOString().slice(0, 16).replace("T", " "));
    expect(report).toContain(`As of ${later} (UTC). Topics and comments are as of ${time}.`);
    expect(report).toContain("“Smoke”: 12 tickets");
    expect(report).toMatch(/^\| Resolved\D*\| 1 \|/m);
    await expect.poll(counted).toBe(11);
    expect(await desk.read("tickets://report")).not.toContain("Topics and comments");
  });

  test("are not mined again after a reply, a note or a status, nor by a new isolate", async () => {
    const { desk, ticket_nos, counted, forbidMining } = await opened();
    await forbidMining();
    await desk.call("reply_to_customer", { ticket_no: ticket_nos[0], body: "Unplug it" });
    await desk.call("add_note", { ticket_no: ticket_nos[1], body: "Smoke again" });
    await desk.call("update_tickets", { ticket_nos: ticket_nos.slice(0, 2), status: "resolved", assignee: "Mei" });
    await desk.setClock(minutes(60));
    await expect.poll(() => desk.read("tickets://report")).not.toContain("Topics and comments");
    expect(await counted()).toBe(12);
    await desk.control("forget");
    const { read } = await desk.connect("sessionless");
    expect(await read("tickets://report")).toContain("“Smoke”: 12 tickets");
    expect(await desk.control("struck")).toEqual([]);
  });

  test("follow a large import, its undoing and an erasure at once", async () => {
    const { desk, counted } = await opened();
    const rows = Array.from({ length: 30 }, (_, n) => `Smoke,2026-12-15 09:${10 + n},n${n}@example.com\n`);
    const id = await startImport(desk, `subject,created_at,email\n${rows.join("")}`);
    await desk.jobsDone();
    expect(await counted()).toBe(42);
    await undoImport(desk, id);
    expect(await counted()).toBe(12);
    await desk.fetch("/api/erasures", { json: { customers: ["c3@example.com"], confirm: true } });
    await desk.jobsDone();
    const { CACHE } = await desk.bindings();
    expect(await CACHE.get("topics")).toBeNull();
    expect(await counted()).toBe(11);
  });
});
