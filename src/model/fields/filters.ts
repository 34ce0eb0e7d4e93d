import * as z from "zod";
import { perLabel } from "../labels.ts";
import { periodOfEvent } from "../time/period.ts";
import { priorityLabels, statusLabels, unknownLabel } from "../wording/vocabulary.ts";
import { oneOf } from "./inputs.ts";

export const statusFilter = oneOf({ ...statusLabels, backlog: { en: "Backlog", zh: "积压" }, unknown: unknownLabel });

const priorityFilter = oneOf({ ...priorityLabels, unknown: unknownLabel });

export const filterValue = z.string().trim().min(1, "Give a value, or leave this out.").max(500);

export const filters = {
  status: statusFilter.optional(),
  priority: priorityFilter.optional(),
  ...perLabel(() => filterValue.optional()),
  customer: filterValue.optional().describe("E-mail or name"),
  tag: filterValue.optional(),
  max_score: z.int().min(1).max(5).optional(),
  period: periodOfEvent("creation"),
};

export type Filters = z.output<z.ZodObject<typeof filters>>;

export const filterNames = Object.keys(filters) as (keyof Filters)[];
