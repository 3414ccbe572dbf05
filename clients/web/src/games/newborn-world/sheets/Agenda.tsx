import { Tappable } from "../../../kit/Button";
import { WithSheet } from "../../../kit/Sheet";
import type { Agenda } from "../lore";
import { useMyth } from "../myth";
import { PowerRow } from "../parts/Power";
import { text } from "../text";

export function AgendaGods({ agenda }: { agenda: Agenda }) {
  const { lore } = useMyth();
  return (
    <>
      <p class="nw-prose">{agenda.text}</p>
      <ul class="nw-list">
        {agenda.gods.map((god) => (
          <li key={god}>
            <PowerRow power={lore.god(god)} />
          </li>
        ))}
      </ul>
      <p>{text.agenda.goal}</p>
    </>
  );
}

/** Shows how many of my gods have risen, but not which, to anyone glancing at my phone. */
export function AgendaButton({ agenda }: { agenda: Agenda }) {
  const met = agenda.gods.filter(useMyth().hasRisen).length;
  const opener = (open: () => void) => (
    <Tappable
      class="nw-agenda-button"
      aria-label={text.agenda.open(met, agenda.gods.length)}
      onClick={open}
    >
      <span class="nw-pips">
        {agenda.gods.map((god, place) => (
          <i key={god} class={place < met ? "lit" : undefined} />
        ))}
      </span>
      {text.agenda.button}
    </Tappable>
  );
  return (
    <WithSheet title={text.agenda.title} opener={opener}>
      <h3>{agenda.name}</h3>
      <AgendaGods agenda={agenda} />
    </WithSheet>
  );
}
