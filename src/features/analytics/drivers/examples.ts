import * as z from "zod";
import { brief, untrusted } from "../../../model/text.ts";
import type { Candidate, Comparison, DrivingGroup } from "../../../store/analytics/examples.ts";
import { exampleCandidates, ratedComments } from "../../../store/analytics/examples.ts";
import type { Desk } from "../../../store/desk/desk.ts";
import { trueToRating } from "./tone.ts";

export const example = z.object({
  ticket_no: z.string(),
  subject: untrusted.nullable(),
  score: z.number().optional(),
  comment: untrusted.optional(),
});

type Example = z.output<typeof example>;

const perDriver = 3;

/** Of ratings more are read, as some comments belie their rating. */
const ratingsPerDriver = 12;

/** A few tickets for each of at most five drivers, which is how many queries D1 joins in one. */
export async function examplesOf(
  desk: Desk,
  comparison: Comparison,
  drivers: readonly DrivingGroup[],
): Promise<Example[][]> {
  if (drivers.length === 0) return [];
  const isRating = comparison.metric === "satisfaction";
  const { period, previous } = comparison;
  const [candidates, comments = []] = await desk.read(
    exampleCandidates(desk, comparison, drivers, isRating ? ratingsPerDriver : perDriver),
    ...(isRating ? [ratedComments({ start: previous.start, end: period.end })] : []),
  );
  const rows = trueToRating(candidates, comments);
  const view = ({ ticket_no, subject, score, comment }: Candidate): Example => ({
    ticket_no,
    subject: brief(subject, 100),
    ...(isRating && { score, ...(comment && { comment: brief(comment, 200) }) }),
  });
  return drivers.map((_, driver) =>
    rows
      .filter((row) => row.driver === driver)
      .slice(0, perDriver)
      .map(view),
  );
}
