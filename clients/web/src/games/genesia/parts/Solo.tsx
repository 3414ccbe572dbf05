import { Tappable } from "../../../kit/Button";
import { WithSheet } from "../../../kit/Sheet";
import { text } from "../text";
import type { SoloView } from "../view.generated";
import { useWorld } from "../world";

export function SoloRules() {
  const { people } = useWorld();
  return <p class="ge-solo-rules">{text.solo.how(people(0).name, people(1).name)}</p>;
}

export function Ranks({ solo }: { solo: SoloView }) {
  const { ranks } = useWorld().faces;
  const reached = ranks.filter(({ least }) => least <= solo.score).length - 1;
  return (
    <ol class="ge-ranks">
      {ranks.map(({ name, least }, place) => (
        <li key={name} aria-current={place === reached}>
          <b>{name}</b> {text.final.from(least)}
        </li>
      ))}
    </ol>
  );
}

/** The score and rank so far. A tap says how they are earned. */
export function SoloScore({ solo }: { solo: SoloView }) {
  return (
    <WithSheet
      title={text.solo.title}
      opener={(open) => (
        <Tappable class="ge-people" onClick={open}>
          <b>{text.solo.score(solo.score)}</b> <span>{solo.rank}</span>
        </Tappable>
      )}
    >
      <SoloRules />
      <Ranks solo={solo} />
    </WithSheet>
  );
}
