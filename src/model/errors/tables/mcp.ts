import { quoted } from "../../wording/phrase.ts";
import type { ErrorTable } from "../wording.ts";

export const mcpErrors = {
  not_a_log_date: ({ text }: { text: string }) => ({
    en: `${quoted(text)} is not a date. Use log://2026-12-01, log://today or log://yesterday.`,
    zh: `${quoted(text)} 不是日期。请写成 log://2026-12-01、log://today 或 log://yesterday。`,
  }),
  cancel_needs_job_id: () => ({
    en: "cancel goes with the job_id of the export.",
    zh: "cancel 需要与导出任务的 job_id 一起使用。",
  }),
  import_needs_one_source: () => ({
    en: "Give one of text, upload_id and job_id; cancel goes with job_id. No URL is fetched.",
    zh: "请在 text、upload_id 和 job_id 中给出一个；cancel 需要与 job_id 一起使用。不会抓取任何网址。",
  }),
  not_an_upload_id: () => ({
    en: "upload_id is the id that POST /api/uploads gave. No URL or path is read.",
    zh: "upload_id 是 POST /api/uploads 返回的编号。不会读取任何网址或路径。",
  }),
  no_uri_parameter: ({ uri, name, known }: { uri: string; name: string; known: string }) => ({
    en: `${uri} has no parameter ${quoted(name)}. It takes: ${known}.`,
    zh: `${uri} 没有参数 ${quoted(name)}。可用的参数有：${known}。`,
  }),
  uri_too_long: ({ most }: { most: number }) => ({
    en: `A URI has at most ${most} characters.`,
    zh: `URI 最多 ${most} 个字符。`,
  }),
  no_resource: ({ uri, known }: { uri: string; known: string }) => ({
    fault: "not_found",
    en: `No resource ${quoted(uri)}. The desk has: ${known}.`,
    zh: `找不到资源 ${quoted(uri)}。现有的是：${known}。`,
  }),
  foreign_request_state: () => ({
    en: "The requestState is not the one that the desk gave. Start the call again.",
    zh: "requestState 不是工单台给出的那一个。请重新发起调用。",
  }),
  no_prompt: ({ name, known }: { name: string; known: string }) => ({
    fault: "not_found",
    en: `No prompt ${quoted(name)}. The prompts are: ${known}.`,
    zh: `找不到提示词 ${quoted(name)}。现有的是：${known}。`,
  }),
  foreign_list_cursor: () => ({
    en: "That cursor is not from resources/list. Start again without one.",
    zh: "这个翻页位置不是 resources/list 给出的。请不带它重新开始。",
  }),

  message_too_large: () => ({
    fault: "too_large",
    en: "A message has at most 4 MiB. Upload a larger file instead.",
    zh: "一条消息最多 4 MiB。更大的文件请改用上传。",
  }),
  events_need_uri: () => ({
    en: "Name what to hear of, as in /api/events?uri=tickets://open.",
    zh: "请指明要订阅的内容，如 /api/events?uri=tickets://open。",
  }),
  no_tool: ({ name, known }: { name: string; known: readonly string[] }) => ({
    fault: "not_found",
    en: `No tool ${quoted(name)}. The tools are: ${known.join(", ")}.`,
    zh: `找不到工具 ${quoted(name)}。现有的是：${known.join("、")}。`,
  }),

  no_session: () => ({
    fault: "not_found",
    en: "No such session: it has ended or expired. Initialize a new one.",
    zh: "没有这个会话：它已经结束或过期。请重新初始化。",
  }),
  too_many_subscriptions: ({ most }: { most: number }) => ({
    fault: "too_large",
    en: `A client has at most ${most} subscriptions, and fewer if their URIs are very long. Drop some, or subscribe to a list or a collection.`,
    zh: `一个客户端最多有 ${most} 个订阅，URI 很长时更少。请取消一些，或改为订阅列表或文档集。`,
  }),
  too_many_streams: ({ most }: { most: number }) => ({
    fault: "rate_limited",
    en: `A token has at most ${most} open streams. Close some.`,
    zh: `一个令牌最多同时打开 ${most} 个事件流。请关闭一些。`,
  }),
  answer_too_long: ({ length, most }: { length: number; most: number }) => ({
    fault: "too_large",
    en: `The answer has ${length} characters, and at most ${most} can be sent. Ask for less, with a lower limit or a narrower filter.`,
    zh: `结果有 ${length} 个字符，而一次最多发送 ${most} 个。请调低 limit 或缩小筛选范围。`,
  }),
} satisfies ErrorTable;
