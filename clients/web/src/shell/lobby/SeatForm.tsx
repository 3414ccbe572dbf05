import { useId, useState } from "preact/hooks";
import { Tappable } from "../../kit/Button";
import { useDraft } from "../../kit/drafts";
import { Choices } from "../../kit/fields";
import { Icon } from "../../kit/Icon";
import { COLOURS, SeatMark, type Colour } from "../../kit/Seat";
import { text } from "../../kit/text";
import { isBlank, isolated } from "../../kit/wording";
import type { TableView } from "../../protocol/types";
import { explain } from "../loading";
import { profileCalled, sitDown } from "../people/seats";
import { text as people } from "../people/text";
import { profiles, siteUser } from "../profile/profiles";

interface SeatFormProps {
  /** For a button elsewhere to submit it by. */
  id: string;
  table: TableView;
  labels: { name: string; colour: string };
  /** Whose name and colour to suggest. */
  like?: { name: string; colour?: string };
  onSeated?: () => void;
}

/** A name and a colour. Submitting it takes a seat. */
export function SeatForm({ id, table, labels, like, onSeated }: SeatFormProps) {
  // What one user of the site has typed is not offered to the next.
  const [name, setName] = useDraft(`join.name${siteUser()?.id ?? ""}`, 0, like?.name ?? "");
  const [wish, setWish] = useDraft("join.colour", 0, like?.colour);
  const [problem, setProblem] = useState<string>();
  const [isSending, setSending] = useState(false);
  const [isNickname, setNickname] = useState(false);

  // Another name is taken for another person, unless they say otherwise.
  const usual = like && !isBlank(name) && !profileCalled(name, table.code) && profiles.value[0];
  const holder = (colour: Colour) => table.seats.find((seat) => seat.colour === colour);
  const free = COLOURS.filter((colour) => !holder(colour));
  const colour = free.find((colour) => colour === wish) ?? free[0] ?? "red";
  const whyTaken = (colour: Colour) => {
    const seat = holder(colour);
    return seat && text.join.taken(isolated(seat.name));
  };

  const submit = async (event: Event) => {
    event.preventDefault();
    setProblem(isBlank(name) ? text.join.needsName : undefined);
    if (isBlank(name) || isSending) return;
    setSending(true);
    try {
      const profile = usual && isNickname ? usual.id : undefined;
      await sitDown({ code: table.code, game: table.game, name: name.trim(), colour, profile });
      setName(like ? name : "");
      onSeated?.();
    } catch (error) {
      setProblem(explain(error));
    }
    setSending(false);
  };

  return (
    <form id={id} class="seat-form stack" onSubmit={(event) => void submit(event)}>
      <NameField label={labels.name} value={name} problem={problem} onChange={setName} />
      {usual && (
        <Tappable
          class="choice nickname"
          aria-pressed={isNickname}
          onClick={() => setNickname(!isNickname)}
        >
          {isNickname && <Icon name="check" />}
          {people.nickname(isolated(usual.name))}
        </Tappable>
      )}
      <Choices
        label={labels.colour}
        options={COLOURS}
        chosen={[colour]}
        blocked={whyTaken}
        onTap={setWish}
        show={(option) => (
          <>
            <SeatMark colour={option} plain />
            <span class="unseen">{text.colours[option]}</span>
          </>
        )}
      />
    </form>
  );
}

interface NameFieldProps {
  label: string;
  value: string;
  problem: string | undefined;
  onChange: (name: string) => void;
}

export function NameField({ label, value, problem, onChange }: NameFieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        dir="auto"
        value={value}
        autocomplete="nickname"
        autocapitalize="words"
        enterkeyhint="go"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      {problem && (
        <p class="error" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}
