import type { Answer } from "../../../../features/import/options.ts";
import type { WordedQuestion } from "../../../../features/import/questions.ts";
import type { Language, Wording } from "../../../../model/wording/language.ts";
import { importWording } from "../../../../model/wording/pages/import.ts";
import { priorityLabels, statusLabels, unknownLabel } from "../../../../model/wording/vocabulary.ts";
import type { Sent } from "../form.tsx";
import { Card } from "../parts.tsx";

const meanings: Record<string, Wording> = { ...statusLabels, ...priorityLabels, unknown: unknownLabel };

export function meaningOf(value: string, language: Language): string {
  return meanings[value]?.[language] ?? value;
}

export function answersIn(sent: Sent, questions: readonly WordedQuestion[]): Answer[] {
  return questions.flatMap(
    ({ choices }, index) => choices.find((_, place) => String(place) === sent.text(`answer_${index}`))?.options ?? [],
  );
}

export function Questions({
  questions,
  typed,
  language,
}: {
  questions: WordedQuestion[];
  typed?: Sent;
  language: Language;
}) {
  const words = importWording[language];
  return (
    <Card title={words.questions}>
      {questions.map((question, index) => (
        <div class="question">
          <fieldset>
            {question.topic === "word" ? (
              <legend>{question.message}</legend>
            ) : (
              <>
                <legend>{words.topics[question.topic]}</legend>
                <p class="muted">{question.message}</p>
              </>
            )}
            <div class="row">
              {question.choices.map((choice, place) => (
                <label class="choice">
                  <input
                    type="radio"
                    name={`answer_${index}`}
                    value={place}
                    checked={typed?.text(`answer_${index}`) === String(place)}
                  />
                  {question.topic === "word" ? meaningOf(choice.label, language) : choice.label}
                </label>
              ))}
            </div>
          </fieldset>
        </div>
      ))}
    </Card>
  );
}
