import { weeklyStatistics } from "../../../../features/analytics/headlines.ts";
import { watchKeys } from "../../../../model/subscription-keys.ts";
import { defineResource } from "../define.ts";

export const weekly = defineResource({
  uri: "tickets://stats/weekly",
  name: "weekly_statistics",
  title: "This week beside last",
  description: "Every metric for this week so far, beside the same part of last week.",
  mimeType: "application/json",
  read: weeklyStatistics,
  watch: () => [watchKeys.anyTicket],
});
