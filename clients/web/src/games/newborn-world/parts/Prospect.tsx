import { SigilPair } from "../art/Sigil";
import { useMyth } from "../myth";
import { text } from "../text";
import { Omen, PowerButton } from "./Power";

/** What the chosen words would raise; until there are two, the pairs that I am looking for. */
export function Prospect({ words }: { words: readonly string[] }) {
  return (
    <div class="nw-prospect" aria-live="polite">
      {words.length === 2 ? <Omen words={words} /> : <Needs />}
    </div>
  );
}

function Needs() {
  const { agenda, lore, hasRisen } = useMyth();
  const wanted = agenda?.gods.filter((god) => !hasRisen(god)).map(lore.god) ?? [];
  if (wanted.length === 0) return <small class="soft">{text.agenda.complete}</small>;
  return (
    <>
      <small class="soft grow">{text.agenda.needs}</small>
      {wanted.map((god) => (
        <PowerButton key={god.id} power={god} look="nw-need">
          <SigilPair elements={god.elements} />
          <span class="unseen">{text.pair(god.elements)}</span>
        </PowerButton>
      ))}
    </>
  );
}
