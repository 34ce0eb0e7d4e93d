import type { Condition } from "../../model/tickets/condition.ts";
import { tickets } from "../schema/tickets.ts";

const spelled = (value: string | number): string =>
  typeof value === "number" ? String(value) : `'${value.replaceAll("'", "''")}'`;

/**
 * A condition on `tickets`. Its values are spelled out, since one scan asks for more of them than the hundred
 * parameters that D1 allows. For want of a value it may be null, which SQL also takes for no.
 */
export function conditionSql(condition: Condition): string {
  if ("parts" in condition) {
    const [joint, ofNone] = condition.kind === "all" ? [" and ", "true"] : [" or ", "false"];
    return `(${condition.parts.map(conditionSql).join(joint) || ofNone})`;
  }
  if (condition.kind === "not") return `((${conditionSql(condition.part)}) is not true)`;
  const { name } = tickets[condition.field];
  switch (condition.kind) {
    case "known":
      return `${name} is not null`;
    case "among":
      return `${name} in (${condition.values.map(spelled).join(", ")})`;
    case "below":
      return `${name} < ${condition.limit}`;
    case "not_after":
      return `${name} <= ${tickets[condition.other].name}`;
  }
}
