import { parse } from "date-fns/parse";
import { dayMs, instantOf, minuteMs } from "../../../model/time/zone.ts";
import type { DateOrder } from "../options.ts";
import { dateOrders } from "../options.ts";
import { inEnglish } from "./month-names.ts";
import { zoneAbbreviations } from "./words.ts";

const earliest = Date.UTC(1970, 0, 2);
const latest = Date.UTC(2100, 0, 1);
const serialOf1970 = 25_569;

/** Two-digit years are read as the nearest to this. */
const reference = new Date(2020, 0, 1);

const numericFormats: Record<DateOrder, string[]> = {
  dmy: ["d M yy", "d M yyyy"],
  mdy: ["M d yy", "M d yyyy"],
  ymd: ["yy M d"],
};
const yearFirstFormats = ["yyyy M d", "yyyy MMMM d"];
const namedFormats = ["d MMMM yy", "d MMMM yyyy", "MMMM d yy", "MMMM d yyyy", "MMMM do yyyy", "do MMMM yyyy"];
const clockFormats = ["", " H:m", " H:m:s", " h:m a", " h:m:s a", " h a", " a h:m", " a h:m:s"];

/** A column's dates nearly all have one shape, so the format that fitted it last is tried first. */
const formatOfShape = new Map<string, string>();

const iso = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?$/;
const offsetAtEnd =
  /(?<=:\d\d(?:[.,]\d+)?(?: ?[AP]M)?) ?(?:(?:UTC|GMT)? ?([+-])(\d\d?):?(\d\d)?|\(?(Z|[A-Z]{3,4})\)?)(?: \(.*\))?$/i;
const zoneAfterClock = /(?<=:\d\d(?:[.,]\d+)?(?: ?[AaPp][Mm])?) ?\(?([A-Z]{1,4}T|[A-Z]{3})\)?(?=(?: \d{4})?$)/;

/** A date whose order cannot be seen from its spelling, such as 03/02/2025. */
export const numericDate = /^\s*\d\d?([/.-])\d\d?\1(?:\d{4}|\d\d)(?!\d)/;

/** A spreadsheet's count of days, to the second. */
export function wallClockOfSerial(serial: number): number {
  return Math.round(((serial - serialOf1970) * dayMs) / 1000) * 1000;
}

/** Puts the year where other spellings have it: Request Tracker and C's `ctime` write "Mon Dec 14 09:30:53 2026". */
const yearBeforeClock = (text: string): string =>
  text.replace(/(?<=\p{L}\.? +\d\d?) (\d\d?:\d\d(?::\d\d)?(?: \S+)?) (\d{4})$/u, " $2 $1");

const translated = (word: string): string => ` ${inEnglish(word) ?? word} `;

/** Leaves the parts of a date with single spaces between them, so that few formats cover many spellings. */
function bareParts(text: string): string {
  return text
    .replace(
      /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b|(?:星期|周)[一二三四五六日天]|\bat\b|(?<=:\d\d)[.,]\d+|秒|分(?!\d)/gi,
      "",
    )
    .replace(/(?<=\/)[^/]{1,2}[月월](?=\/)/, translated)
    .replace(/^\p{L}+[.,]* (?=\d\d?\.? (?:de )?\p{L}{3})|(?<= )(?:de|à|às|um)(?= )/giu, "")
    .replace(/[时分]/g, ":")
    .replace("凌晨", " am ")
    .replace("晚上", " pm ")
    .replace(/(?<=\d) ?([ap])\.? ?m\b\.?/i, " $1m")
    .replace(/(?<![\d\p{L}])[^\P{L}年月日]{2,}|[上下]午|午[前後]/gu, translated)
    .replace(/^(\d{4})(\d\d)(\d\d)(?:[T ]?(\d\d):?(\d\d):?(\d\d))?$/, (_, y, m, d, ...clock) =>
      clock[0] ? `${y} ${m} ${d} ${clock.slice(0, 3).join(":")}` : `${y} ${m} ${d}`,
    )
    .replace(/(?:[\s/.,年月日-]|(?<=\d)T(?=\d))+/g, " ")
    .trim();
}

function wallClockOfIso(text: string): number {
  const wall = Date.parse(text.length === 10 ? text : `${text.replace(" ", "T")}Z`);
  // JavaScript takes the 30th of February for a day in March.
  return new Date(wall).getUTCDate() === Number(text.slice(8, 10)) ? wall : Number.NaN;
}

function inZone(zone: string, wall: number): number {
  return wall >= earliest && wall < latest ? instantOf(zone, wall) : Number.NaN;
}

function wallClockOf(text: string, order: DateOrder): number {
  if (iso.test(text)) return wallClockOfIso(text);
  if (/^[345]\d{4}(?:[.,]\d+)?$/.test(text)) return wallClockOfSerial(Number(text.replace(",", ".")));
  const parts = bareParts(text);
  const read = (format: string | undefined): number => {
    const date = format ? parse(parts, format, reference) : new Date(Number.NaN);
    const wall = date.getTime() - date.getTimezoneOffset() * minuteMs;
    return wall >= earliest ? wall : Number.NaN;
  };
  const shape = order + parts.replace(/\d/g, "0").replace(/[a-z]+/gi, "a");
  const known = read(formatOfShape.get(shape));
  if (!Number.isNaN(known) || !/^\w+ \w+ \d/.test(parts)) return known;
  const dates = /^\d{4}/.test(parts) ? yearFirstFormats : /^\d+ \d/.test(parts) ? numericFormats[order] : namedFormats;
  const formats = dates.flatMap((date) => clockFormats.map((clock) => date + clock));
  const format = formats.find((candidate) => !Number.isNaN(read(candidate)));
  if (format) formatOfShape.set(shape, format);
  return read(format);
}

function instantIn(text: string, order: DateOrder, zone: string): number {
  if (/^\d{9,10}(?:\.\d+)?$|^\d{13}$/.test(text)) return Math.round(Number(text) * (Number(text) < 1e11 ? 1000 : 1));
  const offset = offsetAtEnd.exec(text);
  const wall = wallClockOf(offset ? text.slice(0, offset.index) : text, order);
  if (!offset) return inZone(zone, wall);
  const [, sign, hours, minutes = 0, name] = offset;
  const ahead = name
    ? (zoneAbbreviations[name.toUpperCase()] ?? Number.NaN) * 60
    : (Number(hours) * 60 + Number(minutes)) * (sign === "-" ? -1 : 1);
  return wall - ahead * minuteMs;
}

/** The abbreviation of a time zone that follows a date's time of day, and the date without it. */
export function splitZone(cell: string): { abbreviation: string; rest: string } | undefined {
  const [whole, abbreviation] = (cell.length <= 80 && zoneAfterClock.exec(cell)) || [];
  return whole && abbreviation ? { abbreviation, rest: cell.replace(zoneAfterClock, "") } : undefined;
}

/** Reads a date in any usual spelling. One without an offset is in `zone`. Undefined if it is no date. */
export function readInstant(cell: string, order: DateOrder, zone: string): number | undefined {
  if (cell.length > 80) return undefined;
  const instant = iso.test(cell)
    ? inZone(zone, wallClockOfIso(cell))
    : instantIn(yearBeforeClock(cell.normalize("NFKC").replace("−", "-").trim()), order, zone);
  return instant >= earliest && instant < latest ? instant : undefined;
}

/** Whether a cell is a date in some order and some zone. */
export function isDate(cell: string): boolean {
  const text = splitZone(cell)?.rest ?? cell;
  return dateOrders.some((order) => readInstant(text, order, "UTC"));
}

/** The abbreviation in a date, if it is one such as CST that does not settle the zone. */
export function unsureZoneIn(cell: string): string | undefined {
  const { abbreviation } = splitZone(cell) ?? {};
  return abbreviation && !(abbreviation in zoneAbbreviations) ? abbreviation : undefined;
}
