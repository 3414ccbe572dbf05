import { useState } from "preact/hooks";
import { command, explain, notice, post } from "./server";
import type { Deal, DevGame } from "./shapes.generated";
import { text } from "./text";

export function DealForm({ game, deal }: { game: DevGame; deal: Deal }) {
  const { min_seats: least, max_seats: most } = game;
  const settings = Object.entries(game.settings);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const chosen = settings.flatMap(([name, { one, default: usual }]) => {
      const value = one?.[Number(form.get(`option.${name}`))];
      // A setting that is left alone follows the code's default through later edits.
      return value === usual ? [] : [[name, value] as const];
    });
    const [seats, seed] = [Number(form.get("seats")), form.get("seed")];
    void command("deal", { seats, seed, options: Object.fromEntries(chosen) });
  };
  return (
    <form onSubmit={submit}>
      <label>
        {text.deal.seats}
        <input
          name="seats"
          type="number"
          required
          min={least}
          max={most}
          defaultValue={deal.seats}
        />
      </label>
      {settings.map(([name, setting]) => (
        <SettingChoice key={name} name={name} setting={setting} dealt={deal.options[name]} />
      ))}
      <label>
        {text.deal.seed}
        <input name="seed" size={5} maxLength={200} placeholder={text.deal.anySeed} />
      </label>
      <button>{text.deal.submit}</button>
    </form>
  );
}

interface SettingChoiceProps {
  name: string;
  setting: DevGame["settings"][string];
  dealt: unknown;
}

function SettingChoice({ name, setting, dealt }: SettingChoiceProps) {
  const [place, setPlace] = useState(
    Math.max(0, setting.one?.findIndex((value) => value === (dealt ?? setting.default)) ?? 0),
  );
  return (
    <label>
      {setting.label}
      <select
        name={`option.${name}`}
        value={place}
        onChange={({ currentTarget }) => setPlace(currentTarget.selectedIndex)}
      >
        {setting.labels?.map((label, each) => (
          <option key={each} value={each}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function TestForm() {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    post<{ file: string }>("test", { title: new FormData(form).get("title") }).then(
      ({ file }) => {
        notice.value = text.test.saved(file);
        form.reset();
      },
      (error: unknown) => (notice.value = explain(error)),
    );
  };
  return (
    <form onSubmit={submit}>
      <input name="title" size={16} aria-label={text.test.name} placeholder={text.test.name} />
      <button>{text.test.submit}</button>
    </form>
  );
}
