import type { Wording } from "../language.ts";
import { fieldLabel } from "../pages/fields.ts";
import { grouped, type Phrase, quoted, sentences } from "../phrase.ts";

interface Example {
  line: number;
  value: string;
}

/** How many rows something is true of, and where the first of them is. */
export interface Occurrences {
  count: number;
  line: number;
}

const example = ({ line, value }: Example): Wording => ({
  en: `${quoted(value)} (line ${line})`,
  zh: `第 ${line} 行的 ${quoted(value)}`,
});

const nameTheEncoding: Wording = {
  en: "Save the file as UTF-8, or name its encoding.",
  zh: "请另存为 UTF-8，或选择它的编码。",
};
const nameTheSource = "Say which helpdesk the file is from.";
const mainFields = { subject: "subject", status: "status", created_at: "creation time" };

/** How a row differs from the ticket that has its id. */
const differences = {
  made_here: { en: "as its own", zh: "而且是在这里创建的" },
  other_source: { en: "from another source or a file with other columns", zh: "但来自其他系统或列不同的文件" },
  other_time: { en: "with another creation time", zh: "但创建时间不同" },
  other_text: { en: "with other text or another customer", zh: "但内容或客户不同" },
} satisfies Record<string, Wording>;

export type Difference = keyof typeof differences;

/** What an import asks before it writes. */
export const questionWording = {
  encodingUncertain: () =>
    sentences(
      {
        en: "The text is not UTF-8, and its encoding is not certain.",
        zh: "文件不是 UTF-8 编码，也无法确定是哪种编码。",
      },
      nameTheEncoding,
    ),
  encodingBroken: (encoding: string) =>
    sentences(
      { en: `Part of the file is not valid ${encoding}.`, zh: `文件中有一部分不是有效的 ${encoding} 编码。` },
      nameTheEncoding,
    ),
  severalSheets: () => ({
    en: "Several sheets look like tickets. Import them one at a time.",
    zh: "有多个工作表像是工单。请逐个导入。",
  }),
  dateOrdersMixed: (examples: readonly Example[]) => ({
    en: `The dates are not all in one order: compare ${examples.map((one) => example(one).en).join(" with ")}. Correct them, or name the order and have the others rejected.`,
    zh: `日期的写法不一致：请对比${examples.map((one) => example(one).zh).join(" 和")}。请修正，或选定一种顺序，不符合的行将被拒绝。`,
  }),
  dateOrderUnknown: (date: Example, orders: readonly string[]) => ({
    en: `Dates such as ${example(date).en} could be ${orders.join(" or ")}, and nothing in the file says which.`,
    zh: `${example(date).zh} 这样的日期有多种读法，无法从文件判断。`,
  }),
  zoneAmbiguous: (date: Example, abbreviation: string) => ({
    en: `In dates such as ${example(date).en}, ${abbreviation} can stand for several time zones. Say which one it is.`,
    zh: `在${example(date).zh} 这样的日期中，${abbreviation} 可以指多个时区。请选择其中一个。`,
  }),
  datesUnreadable: (column: string) => ({
    en: `Most of the column ${quoted(column)} cannot be read as dates. Write them like 2026-12-01 09:30, or leave it out.`,
    zh: `${quoted(column)} 列的大部分内容无法识别为日期。请写成 2026-12-01 09:30，或不导入此列。`,
  }),
  ratingsTooHigh: (column: string, best: number) => ({
    en: `The ratings in ${quoted(column)} go up to ${best}, and the desk's go from 1 to 5.`,
    zh: `${quoted(column)} 列的评分最高为 ${best}，而工单台的评分是 1 到 5。`,
  }),
  tooManyWords: (column: string, most: number, field: string) => ({
    en: `${quoted(column)} holds over ${most} different values that are no ${field}.`,
    zh: `${quoted(column)} 列有超过 ${most} 种值无法识别为${fieldLabel(field, "zh")}。`,
  }),
  unknownWord: (field: string, word: string, column: string, { count, line }: Occurrences) => ({
    en: `What does the ${field} ${quoted(word)} mean? It is in ${quoted(column)} on line ${line}${count > 1 ? ` and ${count - 1} more` : ""}.`,
    zh: `${fieldLabel(field, "zh")} ${quoted(word)} 是什么意思？它出现在 ${quoted(column)} 列的第 ${line} 行${count > 1 ? `和另外 ${count - 1} 行` : ""}。`,
  }),
  columnsUnknown: (names: string) => ({
    en: `The columns were not recognised: ${names}. The file needs a header row; say what its columns hold.`,
    zh: `无法识别这些列：${names}。文件需要有表头，请指明各列的内容。`,
  }),
  lookalike: (field: keyof typeof mainFields, column: string) => ({
    en: `No column is known to hold the ${mainFields[field]}, but ${quoted(column)} looks as if it does.`,
    zh: `没有找到${fieldLabel(field, "zh")}列，但 ${quoted(column)} 列看起来像是。`,
  }),
  rivalColumns: (columns: readonly string[], field: string) => ({
    en: `Only one of the columns ${columns.map(quoted).join(", ")} can be stored as ${field}.`,
    zh: `${columns.map(quoted).join("、")} 这几列中只有一列能保存为${fieldLabel(field, "zh")}。`,
  }),
  alreadyHere: (line: number, id: string | undefined, difference: Difference) => ({
    en: `${id === undefined ? "The row" : `The id ${quoted(id)}`} on line ${line} is in the desk already, ${differences[difference].en}.`,
    zh: `第 ${line} 行${id === undefined ? "" : `的编号 ${quoted(id)} `}已在工单台中，${differences[difference].zh}。`,
    hint: nameTheSource,
  }),
  severalSources: () => ({
    en: "Several sources have given files with these columns.",
    zh: "有多个来源导入过列相同的文件。",
    hint: nameTheSource,
  }),
  similarRows: ({ count, line }: Occurrences) => ({
    en: `Rows without an id that are nearly the same as a ticket that the file lacks: ${grouped(count)}, the first on line ${line}.`,
    zh: `有 ${grouped(count)} 行没有编号，却与文件中缺少的某张工单几乎相同，第一处在第 ${line} 行。`,
  }),
  olderExport: ({ count, line }: Occurrences) => ({
    en: `The file may be older than one that was imported before. Tickets that it would reopen, clear or set back: ${grouped(count)}, the first on line ${line}.`,
    zh: `这个文件可能比之前导入过的更旧。会被重新打开、清空字段或改回旧值的工单：${grouped(count)} 张，第一张在第 ${line} 行。`,
  }),
} satisfies Record<string, (...values: never) => Phrase>;

/** A program gets a choice in lower case, and a page with a capital. */
function choice(en: string, zh: string, page = en.charAt(0).toUpperCase() + en.slice(1)): Phrase {
  return { en, zh, page };
}

/** The answers that a question offers. */
export const choiceWording = {
  gbk: choice("Simplified Chinese", "简体中文（GBK）"),
  big5: choice("Traditional Chinese", "繁体中文（Big5）"),
  western: choice("Western European", "西欧语言"),
  dateOrders: {
    dmy: choice("day first", "日在前"),
    mdy: choice("month first", "月在前"),
    ymd: choice("year first", "年在前"),
  },
  undated: choice("import the tickets undated", "导入工单，不带日期"),
  rejectUndated: choice("reject the rows whose date cannot be read", "拒绝日期无法识别的行"),
  outOf: (best: number) => choice(`they are out of ${best}`, `满分 ${best}`, `Out of ${best}`),
  outOfFive: choice(
    "they are out of 5, and the others are mistakes",
    "满分 5，其余是误填",
    "Out of 5, and the others are mistakes",
  ),
  leaveOut: choice("leave the column out", "不导入此列"),
  storeAsCustom: choice("store it as it is", "原样保存为自定义字段"),
  isSubject: (column: string): Phrase => ({ en: `${column} is the subject`, zh: `${column} 是主题` }),
  readAs: (column: string, field: keyof typeof mainFields) =>
    choice(`read ${column} as the ${mainFields[field]}`, `${column} 是${fieldLabel(field, "zh")}`),
  noSuchColumn: choice("the file has none", "文件中没有这一项"),
  store: (column: string) => choice(`store ${quoted(column)}`, `保存 ${quoted(column)}`),
  sameTickets: choice("the same tickets: update them", "是同一批：更新它们"),
  newSource: choice(
    "other tickets: add them (any new name will do)",
    "不是：作为新工单添加",
    "Other tickets: add them",
  ),
  from: (source: string) => choice(`from ${quoted(source)}`, `来自 ${quoted(source)}`),
  corrected: choice("they were corrected: update those tickets", "是更正：更新那些工单"),
  otherTickets: choice("they are other tickets: add them", "是别的工单：添加它们"),
  keepNewer: choice("keep the tickets that are here, and add only the missing ones", "保留现有工单，只添加缺少的"),
  replaceNewer: choice("replace their values with the file's", "用文件中的值替换"),
};
