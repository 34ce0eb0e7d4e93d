import { mailGoesToFiles } from "../../../../features/tickets/writing/outgoing-mail.ts";
import { deliveryWording } from "../../../../model/wording/pages/deliveries.ts";
import { fieldWording } from "../../../../model/wording/pages/fields.ts";
import { Field, Form, typedInto } from "../form.tsx";
import { wordsFor } from "../language.ts";
import { type Props, Save, Setting } from "./forms.tsx";

export function MailForm({ c, settings: { mail, sending }, failure }: Props) {
  const [words, labels] = [wordsFor(c, deliveryWording), wordsFor(c, fieldWording)];
  const typed = typedInto("mail", failure);
  const about = mailGoesToFiles(c.get("visit")) ? words.aboutLocalMail : words.aboutMail;
  return (
    <Setting title={labels.mail} about={sending ? about : words.sendingIsOff}>
      <Form c={c} intent="mail" failure={failure}>
        <Field name="sender" value={typed?.text("sender") ?? mail.sender ?? ""} label={labels.sender} />
        <Field
          name="sending"
          value={typed?.text("sending") ?? (sending ? "yes" : "no")}
          label={words.sending}
          choices={Object.entries(words.choices)}
        />
        <Field
          name="ratings"
          value={typed?.text("ratings") ?? (mail.ask_for_ratings ? "yes" : "no")}
          label={words.ratings}
          choices={Object.entries(words.choices)}
        />
        <Save c={c} />
      </Form>
    </Setting>
  );
}
