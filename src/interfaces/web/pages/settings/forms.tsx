import type { Context } from "hono";
import type { Child } from "hono/jsx";
import { labelOf } from "../../../../model/analytics/groupings.ts";
import type { Settings } from "../../../../model/settings.ts";
import { measures } from "../../../../model/tickets/clocks.ts";
import { weekdays } from "../../../../model/time/business-hours.ts";
import { languages } from "../../../../model/wording/language.ts";
import { fieldWording } from "../../../../model/wording/pages/fields.ts";
import { queueWording } from "../../../../model/wording/pages/queue.ts";
import { settingsWording } from "../../../../model/wording/pages/settings.ts";
import { shellWording } from "../../../../model/wording/pages/shell.ts";
import { priorities, priorityLabels } from "../../../../model/wording/vocabulary.ts";
import type { Web } from "../../../http/visit.ts";
import { type Failure, Field, Form, typedInto } from "../form.tsx";
import { languageOf, wordsFor } from "../language.ts";
import { dateLists, type shopFields } from "./patches.ts";

export function Setting({ title, about, children }: { title: string; about: string; children: Child }) {
  return (
    <section class="setting">
      <header class="title">
        <h2>{title}</h2>
        <p class="muted">{about}</p>
      </header>
      <div class="card stack">{children}</div>
    </section>
  );
}

export interface Props {
  c: Context<Web>;
  settings: Settings;
  failure?: Failure;
}

export function Save({ c }: Pick<Props, "c">) {
  return (
    <div>
      <button type="submit">{wordsFor(c, shellWording).save}</button>
    </div>
  );
}

export function ShopForm({ c, settings, failure }: Props) {
  const [words, labels] = [wordsFor(c, settingsWording), wordsFor(c, fieldWording)];
  const value = (name: (typeof shopFields)[number]): string => typedInto("shop", failure)?.text(name) ?? settings[name];
  return (
    <Setting title={words.shop} about={words.aboutShop}>
      <Form c={c} intent="shop" failure={failure}>
        <div class="fields">
          <Field name="shop_name" value={value("shop_name")} label={labels.shop_name} />
          <Field
            name="language"
            value={value("language")}
            label={words.language}
            choices={languages.map((each) => [each, shellWording[each].languageName])}
          />
          <Field
            name="time_zone"
            value={value("time_zone")}
            label={labels.time_zone}
            suggestions={Intl.supportedValuesOf("timeZone")}
          />
        </div>
        <Save c={c} />
      </Form>
    </Setting>
  );
}

export function HoursForm({ c, settings: { business_hours: hours }, failure }: Props) {
  const [words, labels] = [wordsFor(c, settingsWording), wordsFor(c, fieldWording)];
  const typed = typedInto("hours", failure);
  return (
    <Setting title={labels.business_hours} about={words.aboutHours}>
      <Form c={c} intent="hours" failure={failure}>
        <div class="fields">
          {weekdays.map((day) => (
            <label>
              {labelOf("weekday", day, languageOf(c))}
              <input
                name={day}
                value={typed?.text(day) ?? hours[day].replace("closed", "")}
                placeholder={words.closed}
              />
            </label>
          ))}
        </div>
        {dateLists.map((name) => (
          <label>
            {labels[name]}
            <textarea name={name} rows={2} placeholder={words.datesHint}>
              {typed?.text(name) ?? hours[name].join(", ")}
            </textarea>
          </label>
        ))}
        <Save c={c} />
      </Form>
    </Setting>
  );
}

export function SlaForm({ c, settings, failure }: Props) {
  const language = languageOf(c);
  const [words, labels, { clocks }] = [settingsWording[language], fieldWording[language], queueWording[language]];
  const typed = typedInto("sla", failure);
  return (
    <Setting title={labels.sla} about={words.aboutSla}>
      <Form c={c} intent="sla" failure={failure}>
        <table class="targets">
          <thead>
            <tr>
              <th>{labels.priority}</th>
              {measures.map((clock) => (
                <th>{clocks[clock]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {priorities.toReversed().map((priority) => (
              <tr>
                <th scope="row">{priorityLabels[priority][language]}</th>
                {measures.map((clock) => (
                  <td>
                    <input
                      type="number"
                      step="any"
                      name={`${priority}_${clock}`}
                      value={typed?.text(`${priority}_${clock}`) ?? settings.sla[priority][`${clock}_hours`]}
                      aria-label={`${priorityLabels[priority][language]}: ${clocks[clock]}`}
                      required
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        <Save c={c} />
      </Form>
    </Setting>
  );
}
