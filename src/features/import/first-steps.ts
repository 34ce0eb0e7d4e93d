import { fingerprint } from "../../model/fingerprint.ts";
import type { Desk } from "../../store/desk/desk.ts";
import { skipTicketIds } from "../../store/desk/row.ts";
import { hasRowsWithoutId } from "../../store/import/origins.ts";
import { newestTicket } from "../../store/tickets/load.ts";
import { checkpointAt, finish, givenOptions, type ImportStep, inMemory, openCursor, readerFor } from "./checkpoints.ts";
import { Findings } from "./findings.ts";
import { formerPlans, pastImportsOf } from "./matching/past-imports.ts";
import { recall } from "./matching/recall.ts";
import { Recognition } from "./matching/recognition.ts";
import type { ReadingPlan } from "./rows/plan.ts";
import { parseRules } from "./rows/rules.ts";
import { rivalColumns } from "./survey/rival-columns.ts";
import { Survey } from "./survey/survey.ts";

/** Reads the file for its plan. If anything is remembered of its source, it is read again with that. */
export async function surveyStep(desk: Desk, step: ImportStep): Promise<void> {
  const { state, storage, memory } = step;
  const rules = parseRules(state.options.map);
  const open = () => openCursor(desk, state);
  const survey = await inMemory(
    step,
    "survey",
    () => new Survey(open, rules, { ...state.options, source: undefined }, desk.now),
  );
  const surveyed = await survey.advance();
  if (!surveyed)
    return void (await desk.write(...checkpointAt(step, { ...state, rows: survey.rows }, survey.fraction)));
  const { rows, repeats, highestOwnNumber, lacksIds } = surveyed;
  const { attribution, options } = await recall(desk, state, givenOptions(step), surveyed);
  if (fingerprint(options) !== fingerprint(state.options)) {
    memory.clear();
    return void (await desk.write(...checkpointAt(step, { ...state, options }, 1)));
  }
  const plan = { ...surveyed.plan, source: attribution.source };
  const rivals = rivalColumns(plan, rules);
  const questions = rivals.length ? rivals : surveyed.questions;
  new Findings(storage).describe(surveyed, options.dry_run ? readerFor(plan, state) : undefined);
  if (questions.length) return void (await desk.write(...(await finish(desk, step, { ...state, rows }, questions))));
  if (repeats) storage.kv.put("repeats", repeats);
  const [[newest]] = await desk.read(newestTicket);
  const recognising = lacksIds && (await hasRowsWithoutId(desk, plan.source));
  const phase = options.dry_run || newest?.id || recognising ? "checking" : "writing";
  await desk.write(
    // Numbers that are still to come in the file must not be given to other tickets meanwhile.
    skipTicketIds(options.dry_run ? 0 : highestOwnNumber),
    ...checkpointAt(step, { ...state, attribution, plan, rows, phase, recognising }, 0),
  );
  memory.clear();
}

export async function recognitionStep(desk: Desk, step: ImportStep, plan: ReadingPlan): Promise<void> {
  const { state, storage, memory } = step;
  const recognition = await inMemory(step, "recognition", async () => {
    const layout = state.attribution?.layout ?? plan.source;
    const former = formerPlans(await pastImportsOf(desk, layout), layout, plan);
    return new Recognition(storage, {
      cursor: await openCursor(desk, state),
      plan,
      reader: readerFor(plan, state),
      formerReaders: former.map((one) => readerFor(one, state)),
      repeats: storage.kv.get<Uint8Array>("repeats"),
      named: state.options.source !== undefined,
    });
  });
  // A step that fails half-way leaves its counts wrong, so the next one starts again.
  memory.clear();
  const ended = await recognition.advance(desk);
  if (!ended) memory.set("recognition", recognition);
  await desk.write(...checkpointAt(step, { ...state, recognising: !ended }, 0));
}
