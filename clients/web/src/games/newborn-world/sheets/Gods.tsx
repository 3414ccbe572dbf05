import { useState } from "preact/hooks";
import { Tappable } from "../../../kit/Button";
import { Sigil } from "../art/Sigil";
import { ELEMENTS, elementsOf, type Element, type Power } from "../lore";
import { useMyth } from "../myth";
import { PowerRow } from "../parts/Power";
import { text } from "../text";

export function Gods() {
  const { lore } = useMyth();
  const [only, setOnly] = useState<Element>();
  const rows = (powers: Power[]) => (
    <ul class="nw-list">
      {powers
        .filter((power) => !only || elementsOf(power).includes(only))
        .map((power) => (
          <li key={power.id}>
            <PowerRow power={power} />
          </li>
        ))}
    </ul>
  );
  return (
    <div class="stack nw-gods">
      <div class="nw-cards" role="group" aria-label={text.gods.filter}>
        {ELEMENTS.map((element) => (
          <Tappable
            key={element}
            class={`nw-filter nw-${element}`}
            aria-pressed={element === only}
            onClick={() => setOnly(element === only ? undefined : element)}
          >
            <Sigil element={element} />
            {text.elements[element]}
          </Tappable>
        ))}
      </div>
      <p>{text.gods.intro}</p>
      {rows(lore.gods)}
      <h3>{text.gods.apexes}</h3>
      <p>{text.gods.apexIntro}</p>
      {rows(lore.apexes)}
    </div>
  );
}
