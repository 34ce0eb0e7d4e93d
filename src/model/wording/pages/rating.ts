import type { Wording } from "../language.ts";

const en = {
  title: "How did we do?",
  question: (shop: string): string => `Rate the help that you had from ${shop}.`,
  scores: ["Very poor", "Poor", "Fair", "Good", "Very good"],
  comment: "Anything to add? (optional)",
  send: "Send",
  pickScore: "Choose a score from 1 to 5.",
  tooLong: "That comment is too long. Please shorten it.",
  thanks: "Thank you",
  recorded: "Your rating has been recorded. You can close this page.",
  lapsed: "This link no longer works",
  whyLapsed: "It has expired, or was not copied whole. You can still reply to our e-mail.",
};

export const ratingWording: Wording<typeof en> = {
  en,
  zh: {
    title: "您对这次服务满意吗？",
    question: (shop) => `请为 ${shop} 的这次服务打分。`,
    scores: ["很不满意", "不满意", "一般", "满意", "很满意"],
    comment: "还有什么想说的？（选填）",
    send: "提交",
    pickScore: "请选择 1 到 5 分。",
    tooLong: "评价内容过长，请删减后再提交。",
    thanks: "感谢您的评价",
    recorded: "评价已记录，您可以关闭此页面。",
    lapsed: "此链接已失效",
    whyLapsed: "链接已过期或不完整。您仍可以直接回复我们的邮件。",
  },
};
