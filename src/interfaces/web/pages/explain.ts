import { labelOf } from "../../../model/analytics/groupings.ts";
import type { DeskError } from "../../../model/errors/desk-error.ts";
import { InvalidInput } from "../../../model/errors/input.ts";
import { weekdays } from "../../../model/time/business-hours.ts";
import type { Language } from "../../../model/wording/language.ts";
import { fieldLabel } from "../../../model/wording/pages/fields.ts";
import { forPerson } from "../../../model/wording/phrase.ts";
import type { Priority } from "../../../model/wording/vocabulary.ts";
import { priorityLabels } from "../../../model/wording/vocabulary.ts";

function nameOf(part: string, language: Language): string {
  if ((weekdays as readonly string[]).includes(part)) return labelOf("weekday", part, language) ?? part;
  if (Object.hasOwn(priorityLabels, part)) return priorityLabels[part as Priority][language];
  return fieldLabel(part, language);
}

/** An error for a person. Where a form was refused, each fault stands after the label of its field. */
export function explain(error: DeskError, language: Language): string {
  if (!(error instanceof InvalidInput)) return forPerson(error.wording, language);
  const [colon, space] = language === "zh" ? ["：", ""] : [": ", " "];
  const faults = error.issues.map(({ path, wording }) => {
    const names = path.filter((part) => !/^\d+$/.test(part)).map((part) => nameOf(part, language));
    return (names.length > 0 ? names.join(" › ") + colon : "") + forPerson(wording, language);
  });
  return faults.join(space);
}
