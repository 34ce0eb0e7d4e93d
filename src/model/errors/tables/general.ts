import type { Wording } from "../../wording/language.ts";
import { grouped, quoted } from "../../wording/phrase.ts";
import type { ErrorTable, ErrorWording } from "../wording.ts";

export const generalErrors = {
  unexpected_failure: ({ reference }: { reference: string }) => ({
    fault: "internal",
    en: `The desk could not do that. Its log has the detail under reference ${reference}.`,
    zh: `工单台未能完成此操作。详情见日志，编号 ${reference}。`,
  }),
  no_tables: () => ({
    fault: "unavailable",
    en: "The desk's database has no tables yet. Run `npx wrangler d1 migrations apply DB` with --local or --remote.",
    zh: "工单台的数据库还没有建表。请运行 `npx wrangler d1 migrations apply DB`，并加上 --local 或 --remote。",
  }),
  plan_limit: () => ({
    fault: "unavailable",
    en: "That took more queries than the Cloudflare plan allows a request. Try again.",
    zh: "此操作的查询次数超过了 Cloudflare 套餐对单个请求的限制。请重试。",
  }),
  daily_limit: () => ({
    fault: "unavailable",
    en: "The Cloudflare account has used up its free plan's database allowance for today. Try again after midnight UTC, or move the account to the Workers Paid plan.",
    zh: "Cloudflare 账户今天的免费数据库额度已用完。请在 UTC 零点（北京时间 8 点）后重试，或升级到 Workers 付费套餐。",
  }),
  /** Worded by `parseInput`, from zod's issues. */
  invalid_input: (wording: ErrorWording) => wording,
  being_restored: () => ({
    fault: "unavailable",
    en: "The desk is being restored from a backup. Try again when that has ended.",
    zh: "工单台正在从备份恢复。请等它结束后再试。",
  }),
  idempotency_key_reused: () => ({
    fault: "conflict",
    en: "This idempotency_key was already used with different arguments. Use a new key for a new request.",
    zh: "这个请求已经用不同的内容提交过。请刷新页面后重新提交。",
  }),
  write_overtaken: () => ({
    fault: "conflict",
    en: "Others kept changing the same tickets, so nothing was written. Try again.",
    zh: "其他人正在修改同一批工单，本次未保存。请重试。",
  }),
  unknown_cursor: ({ cursor }: { cursor: string }) => ({
    en: `Unknown cursor ${quoted(cursor)}. Pass the last page's next_cursor with the same arguments, or leave it out to start again.`,
    zh: `无法识别翻页位置 ${quoted(cursor)}。请从第一页重新开始。`,
  }),
  still_upgrading: () => ({
    fault: "unavailable",
    en: "The desk is upgrading its data to this version. Try again in a moment.",
    zh: "工单台正在把数据升级到当前版本。请稍后重试。",
  }),
  write_unconfirmed: (cause: Wording) => ({
    fault: "unavailable",
    en: `${cause.en} The database did not confirm the write: send it again with the same idempotency_key or, if it had none, look at list_changes first.`,
    zh: `${cause.zh}数据库没有确认写入。请原样再提交一次，不会重复保存。`,
    page: `${cause.en} The database did not confirm the write. Send the form again as it is: it will not be saved twice.`,
  }),
  blank_text: () => ({ en: "Give some text.", zh: "不能为空。" }),
  text_too_long: ({ most }: { most: number }) => ({
    en: `Too long: the limit is ${grouped(most)} characters.`,
    zh: `最多 ${grouped(most)} 个字符。`,
  }),
  not_an_address: ({ example }: { example: string }) => ({
    en: `Write an address such as ${example}.`,
    zh: `请填写有效的邮箱地址，如 ${example}。`,
  }),
} satisfies ErrorTable;
