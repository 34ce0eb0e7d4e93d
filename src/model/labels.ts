/** A short text on a ticket, in the desk's own words.  */
export interface LabelField {
  /** What pages and reports call it. */
  en: string;
  zh: string;
  /** What other helpdesks call its column, the best name first. Case, spaces and punctuation do not count. */
  columns: string;
  /** Whether the rollups count its values, which makes its figures fast and offers it as a driver of changes. */
  rollup: boolean;
  /** The data format that brought it. A new field takes one above `dataFormat`, so that older desks are counted again. */
  since: number;
  /** How an import reads its cells, if not as a name. */
  holds?: "person" | "code";
  /** Whether it describes one contact rather than the matter, so that a merge does not pass it on to the survivor. */
  ofContact?: boolean;
}

/** Each entry is a column, an input, a filter, a grouping, a column of imports and exports, and a fact on the pages. */
export const labelFields = {
  issue_type: {
    en: "Type",
    zh: "类型",
    rollup: true,
    since: 1,
    columns: `ticket type | category | type | request type | customer request type | contact reason | reason | topic | help topic
      | 问题类型 | 工单类型 | 问题分类 | 工单分类 | 售后类型 | 投诉类型 | 类型 | 分类 | 类别 | 模板类型 | 工单模板 | 一级分类
      | 售后原因 | 退款原因 | 類型
      | 問題類型 | 分類`,
  },
  order_no: {
    en: "Order no.",
    zh: "订单号",
    rollup: false,
    since: 1,
    holds: "code",
    columns: "order number | order id | order | 订单号 | 订单编号 | 订单ID | 訂單編號 | 訂單號",
  },
  product: {
    en: "Product",
    zh: "商品",
    rollup: true,
    since: 1,
    columns: `product name | product purchased | item | item name | sku | product category | 商品 | 商品名称 | 产品 | 产品名称
      | 商品标题 | 產品`,
  },
  carrier: {
    en: "Carrier",
    zh: "承运商",
    rollup: true,
    since: 1,
    columns: "shipping carrier | courier | 快递公司 | 物流公司 | 承运商 | 快递",
  },
  channel: {
    en: "Channel",
    zh: "渠道",
    rollup: true,
    since: 1,
    ofContact: true,
    columns: `channel name | initial channel | via | via channel | source | contact type | origin | submitted via | 渠道 | 来源
      | 来源渠道 | 來源 | source type | mode`,
  },
  assignee: {
    en: "Assignee",
    zh: "负责人",
    rollup: true,
    since: 1,
    holds: "person",
    columns: `assignee name | assigned to | agent | agent name | assigned agent | owner | responder | 受理人 | 受理客服 | 处理人
      | 当前处理人 | 经办人 | 处理客服 | 负责人 | 客服 | 客服姓名 | 接待客服 | 坐席 | 處理人 | 負責人 | assignee user
      | agent assigned | owner name | teammate | teammate currently assigned | assignee id | responder id | admin assignee id
      | hubspot owner id`,
  },
} as const satisfies Record<string, LabelField>;

export type LabelName = keyof typeof labelFields;
export type RollupLabel = {
  [Name in LabelName]: (typeof labelFields)[Name]["rollup"] extends true ? Name : never;
}[LabelName];

export const labelNames = Object.keys(labelFields) as LabelName[];

export function labelsWhere(test: (field: LabelField) => boolean | undefined): LabelName[] {
  return labelNames.filter((name) => test(labelFields[name]));
}

export const rollupLabels = labelsWhere(({ rollup }) => rollup) as RollupLabel[];

/** One value for each label, to spread into a schema, a table or a wording. */
export function perLabel<Value>(make: (field: LabelField, name: LabelName) => Value): Record<LabelName, Value> {
  return Object.fromEntries(labelNames.map((name) => [name, make(labelFields[name], name)])) as Record<
    LabelName,
    Value
  >;
}

const eitherOf = (names: string[], comma: string, or: string): string =>
  names.slice(0, -1).join(comma) + or + names.at(-1);

/** For a sentence about the possible drivers of a change: "type, product or carrier". */
export const anyDriver = {
  en: eitherOf(
    rollupLabels.map((name) => labelFields[name].en.toLowerCase()),
    ", ",
    " or ",
  ),
  zh: eitherOf(
    rollupLabels.map((name) => labelFields[name].zh),
    "、",
    "或",
  ),
};
