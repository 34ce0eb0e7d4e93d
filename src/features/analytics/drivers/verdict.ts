import { anyDriver } from "../../../model/labels.ts";
import type { Wording } from "../../../model/wording/language.ts";
import type { Whole } from "./whole.ts";

export const verdicts = [
  "no_data",
  "short_history",
  "too_early",
  "normal_variation",
  "shift",
  "broad_change",
  "driven_change",
] as const;
export type Verdict = (typeof verdicts)[number];

export function verdictOf(whole: Whole, groupMoved: boolean): Verdict {
  if (whole === "too_early" || whole === "short_history") return whole;
  if (whole === "moved") return groupMoved ? "driven_change" : "broad_change";
  return groupMoved ? "shift" : "normal_variation";
}

export const verdictWording: Record<Verdict, Wording> = {
  no_data: {
    en: "One of the periods has nothing to measure, so there is no change to explain.",
    zh: "其中一个期间没有可统计的数据，无法比较。",
  },
  short_history: {
    en: "The desk's data covers only part of the two periods, so a difference may only be tickets that are missing.",
    zh: "现有数据未能完整覆盖两个期间，差异可能只是因为缺少数据。",
  },
  too_early: {
    en: "It looks better, but more tickets are still waiting than in the previous period, and they could undo that. Ask again once they are answered.",
    zh: "数字看似好转，但仍在等待的工单比上期多，足以抵消这一变化。请等它们处理后再看。",
  },
  normal_variation: {
    en: "The change is within normal variation. Any drivers listed are the likeliest, but chance explains them too.",
    zh: "变化在正常波动范围内。列出的因素只是可能性最大的，也可能纯属偶然。",
  },
  shift: {
    en: "The total is within normal variation, but the drivers marked significant moved by more than chance explains.",
    zh: "总体变化在正常波动范围内，但标为显著的因素变化超出了偶然范围。",
  },
  broad_change: {
    en: `The change is beyond normal variation, but no ${anyDriver.en} clearly stands out.`,
    zh: `变化超出正常波动范围，但没有哪个${anyDriver.zh}明显突出。`,
  },
  driven_change: {
    en: "The change is beyond normal variation, and the drivers marked significant stand out. Drivers of different dimensions may be the same tickets.",
    zh: "变化超出正常波动范围，标为显著的因素最为突出。不同维度的因素可能指向同一批工单。",
  },
};
