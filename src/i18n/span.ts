import { dayMs, hourMs, minuteMs } from "../time/zone.ts";
import type { Language } from "./language.ts";

const minutes = { from: 0, ms: minuteMs, en: "minute", zh: "分钟" };
const hours = { from: hourMs, ms: hourMs, en: "hour", zh: "小时" };
const days = { from: 2 * dayMs, ms: dayMs, en: "day", zh: "天" };

/** Time by the clock as a person says it, in whole units. Not for business hours, of which 24 are no day. */
export function spanInWords(ms: number, language: Language): string {
  const unit = [days, hours].find(({ from }) => ms >= from) ?? minutes;
  const count = Math.floor(Math.round(ms) / unit.ms);
  return `${count.toLocaleString("en")} ${unit[language]}${language === "en" && count !== 1 ? "s" : ""}`;
}
