import { labelOf } from "../../../model/analytics/groupings.ts";
import { anyDriver } from "../../../model/labels.ts";
import { brief } from "../../../model/text.ts";
import type { Measure } from "../../../model/tickets/clocks.ts";
import type { Language, Wording } from "../../../model/wording/language.ts";
import type { Driver } from "../../analytics/explanation.ts";
import { termsOf } from "../../analytics/topics/merge.ts";
import type { PeriodReport } from "../figures.ts";
import { inQuotes, listed, number, percent, tickets, valueIn } from "./format.ts";
import { type Label, labels } from "./labels.ts";
import { fromSenders, quotedTerms } from "./topics.ts";

// Every sentence is plain text, which may hold users' own words.

function named({ dimension, value }: Driver, language: Language): string {
  return labels[language][dimension as Label] + { en: " ", zh: "" }[language] + inQuotes(value);
}

function volumeDriver(driver: Driver): Wording {
  const [now, before] = [driver.current_count, number(driver.previous_count)];
  const rose = driver.contribution > 0;
  return {
    en: `${named(driver, "en")}: ${tickets(now, "en")}, ${rose ? "up" : "down"} from ${before}.`,
    zh: `${named(driver, "zh")}：工单从 ${before} 张${rose ? "增" : "减"}至 ${number(now)} 张。`,
  };
}

function satisfactionDriver(driver: Driver, comment: string | undefined): Wording {
  const [now, before] = [driver.current, driver.previous].map((mean) => valueIn("stars", mean, "en"));
  const effect = Math.abs(driver.contribution).toFixed(2);
  const rose = driver.contribution > 0;
  const quote = comment && inQuotes(comment, 150);
  return {
    en: `${named(driver, "en")} ${rose ? "raised" : "lowered"} satisfaction by ${effect}: ${number(driver.current_count)} ratings averaged ${now}, against ${before} from ${number(driver.previous_count)} before.${quote ? ` One customer wrote: ${quote}` : ""}`,
    zh: `${named(driver, "zh")}使满意度${rose ? "上升" : "下降"} ${effect} 分：本期 ${number(driver.current_count)} 条评分平均 ${now}，上期 ${number(driver.previous_count)} 条平均 ${before}。${quote ? `客户评价：${quote}` : ""}`,
  };
}

/** Drivers are often the same tickets, so a comment is quoted only once. */
export function drivers({ drivers: { volume, satisfaction } }: PeriodReport): (Wording & { driver: Driver })[] {
  const quoted = new Set<string | undefined>([undefined]);
  const ratings = satisfaction.map((driver) => {
    const comment = driver.examples.find((example) => !quoted.has(example.comment))?.comment;
    quoted.add(comment);
    return { driver, ...satisfactionDriver(driver, comment) };
  });
  return [...volume.map((driver) => ({ driver, ...volumeDriver(driver) })), ...ratings];
}

export const driversOverlap: Wording = {
  en: "These moved by more than chance explains. One ticket may count under several of them.",
  zh: "以下变化超出正常波动；同一张工单可能计入多项。",
};

export const noDrivers: Wording = {
  en: `No ${anyDriver.en}  moved volume or satisfaction by more than chance explains.`,
  zh: `没有哪个${anyDriver.zh}对工单量或满意度的影响超出正常波动。`,
};

export function usually(expected: number): Wording {
  if (expected < 0.5) return { en: "hardly any before", zh: "此前几乎没有" };
  return { en: `usually about ${number(expected)}`, zh: `平时约 ${number(expected)} 张` };
}

type Emerging = PeriodReport["emerging"][number];

/** Empty if nothing else stands in the same tickets. */
export function oftenWith(emerging: Emerging): Wording {
  const related = emerging.related_terms
    .filter((other) => !termsOf(emerging).some((term) => other.includes(term)))
    .slice(0, 2)
    .map((other) => inQuotes(other));
  if (related.length === 0) return { en: "", zh: "" };
  return { en: ` Often with ${related.join(" and ")}.`, zh: `常同时提到${related.join("")}。` };
}

/** What makes a topic's count remarkable. */
export function standing({ senders, expected }: Emerging): Wording {
  return senders ? fromSenders(senders) : usually(expected);
}

export function topic(emerging: Emerging): Wording {
  const { count, ticket_nos } = emerging;
  const examples = ticket_nos.slice(0, 2).map((ticketNo) => brief(ticketNo, 40));
  return {
    en: `${quotedTerms(emerging)}: ${tickets(count, "en")}, ${standing(emerging).en}.${oftenWith(emerging).en} See ${listed(examples, "en")}.`,
    zh: `${quotedTerms(emerging)}：${tickets(count, "zh")}，${standing(emerging).zh}。${oftenWith(emerging).zh}例如 ${listed(examples, "zh")}。`,
  };
}

export const slaBasis: Wording = {
  en: "In business hours. A ticket that still waits counts as missed once its deadline has passed.",
  zh: "按工作时间计。仍在等待的工单，超过时限即算未达标。",
};

/** By the mean of each weekday, since a period may have more of some than of others. */
export function busiestDay({ weekdays, metrics }: PeriodReport): Wording | undefined {
  const [day, next] = weekdays.toSorted((a, b) => (b.per_day ?? 0) - (a.per_day ?? 0));
  if (!day?.per_day || !next?.count) return undefined;
  if (day.per_day === next.per_day) return { en: "No one weekday was the busiest.", zh: "一周中没有哪一天明显最忙。" };
  const [en, zh] = [labelOf("weekday", day.group, "en"), labelOf("weekday", day.group, "zh")];
  if (weekdays.every(({ count, per_day = 0 }) => count === per_day)) {
    const share = percent(day.count, metrics.volume.current.count);
    return {
      en: `The busiest weekday was ${en}, with ${tickets(day.count, "en")} (${share}).`,
      zh: `最忙的是${zh}，新建 ${tickets(day.count, "zh")}（${share}）。`,
    };
  }
  return {
    en: `The busiest weekday was ${en}, with an average of ${number(day.per_day, 1)} a day.`,
    zh: `最忙的是${zh}，平均每天新建 ${number(day.per_day, 1)} 张工单。`,
  };
}

export const trendBasis: Record<PeriodReport["trend"]["by"], Wording> = {
  day: { en: "Tickets a day.", zh: "每日工单数。" },
  week: { en: "Tickets a week, from Monday.", zh: "每周工单数，从周一算起。" },
  month: { en: "Tickets a month.", zh: "每月工单数。" },
};

export const medianBasis: Record<Measure, Wording> = {
  first_reply: { en: "Median, by when the ticket came in.", zh: "中位数，按工单创建时间统计。" },
  resolution: { en: "Median, by when the ticket was resolved.", zh: "中位数，按工单解决时间统计。" },
};

export function hoursBasis(zone: string): Wording {
  return { en: `New tickets by hour of the day (${zone}).`, zh: `各时段新建的工单数（${zone}）。` };
}
