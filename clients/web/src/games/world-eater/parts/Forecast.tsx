import { useBattle } from "../battle";
import { text } from "../text";
import type { ImpactView } from "../view.generated";

/** What would happen to each unit, with the sum behind the first one's number. */
export function Forecast({ impacts }: { impacts: readonly ImpactView[] }) {
  const { face } = useBattle();
  const units = [...new Set(impacts.map(({ unit }) => unit))];
  return (
    <ul class="we-forecast" aria-live="polite">
      {units.map((unit, place) => {
        const own = impacts.filter((impact) => impact.unit === unit);
        const summed = own.find(({ parts = [] }) => parts.length > (place ? 1 : 0));
        return (
          <li key={unit}>
            <b>{text.impacts(face(unit).name, own)}</b> {summed && <Sum impact={summed} />}
          </li>
        );
      })}
    </ul>
  );
}

function Sum({ impact }: { impact: ImpactView }) {
  return (
    <span class="we-sum">
      {impact.parts?.map(([label, amount], place) => (
        <span key={place}>
          {place > 0 && (amount < 0 ? " − " : " + ")}
          <span class="term">
            <b>{Math.abs(amount)}</b> {label}
          </span>
        </span>
      ))}
    </span>
  );
}
