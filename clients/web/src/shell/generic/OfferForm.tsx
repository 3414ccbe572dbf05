import { useDraft } from "../../kit/drafts";
import { Choices, Stepper, TextArea } from "../../kit/fields";
import type { Act } from "../../kit/game";
import { ActionBar, MainAction } from "../../kit/Stage";
import { text } from "../../kit/text";
import { accepts, openFields, optionsOf, toggled } from "../../protocol/offers";
import type { Chooser, Offer, Value, Values } from "../../protocol/types";
import { humanise } from "./humanise";

/** What a field holds, given what was last put in a field of that name. */
function current(chooser: Chooser, drafted: Value | undefined): Value | undefined {
  const { one, some, min = 0 } = chooser;
  if (some)
    return typeof drafted === "object" ? drafted.filter((option) => some.includes(option)) : [];
  if (chooser.text !== undefined) return typeof drafted === "string" ? drafted : "";
  if (accepts(chooser, drafted)) return drafted;
  return one ? undefined : min;
}

export function OfferForm({ offer, act }: { offer: Offer; act: Act }) {
  const [draft, setDraft] = useDraft<Values>(`offer.${offer.type}`, offer.prompt ?? 0, {});
  const fields = openFields(offer.choose, draft);
  const values = Object.fromEntries(
    fields.map(([name, chooser]) => [name, current(chooser, draft[name])]),
  );
  const unfilled = fields.find(([name, chooser]) => !accepts(chooser, values[name]));
  const send = async () => {
    if (await act(offer, values)) setDraft({});
  };
  return (
    <>
      {fields.map(([name, chooser]) => (
        <Field
          key={name}
          label={humanise(name)}
          chooser={chooser}
          value={values[name]}
          onChange={(value) => setDraft({ ...draft, [name]: value })}
        />
      ))}
      <ActionBar>
        <MainAction
          blocked={unfilled && text.generic.incomplete(humanise(unfilled[0]))}
          onClick={send}
        >
          {offer.label}
        </MainAction>
      </ActionBar>
    </>
  );
}

interface FieldProps {
  label: string;
  chooser: Chooser;
  value: Value | undefined;
  onChange: (value: Value) => void;
}

function Field({ label, chooser, value, onChange }: FieldProps) {
  const { one, some, min = 0, max = Infinity } = chooser;
  const choices = { options: optionsOf(chooser), chosen: [value ?? []].flat(), show: humanise };
  if (one) return <Choices {...choices} label={label} onTap={onChange} />;
  if (some) {
    return (
      <Choices
        {...choices}
        label={text.generic.pick(label, min, max)}
        onTap={(option) => onChange(toggled(choices.chosen, option, max))}
      />
    );
  }
  if (typeof value === "string")
    return <TextArea label={label} value={value} most={chooser.text} onChange={onChange} />;
  return <Stepper label={label} value={Number(value)} min={min} max={max} onChange={onChange} />;
}
