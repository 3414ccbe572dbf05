import { IconButton, Tappable } from "../../../kit/Button";
import type { Chooser } from "../../../protocol/types";
import { text } from "../text";

/** The number wanted, or the nearest that the offer allows. */
export function within(range: Chooser | undefined, wanted: number): number {
  return Math.max(range?.min ?? 0, Math.min(range?.max ?? 0, wanted));
}

interface CounterProps {
  value: number;
  range: Chooser | undefined;
  /** Why there cannot be more. */
  limit: string;
  onChange: (clans: number) => void;
}

/** How many clans. */
export function Counter({ value, range, limit, onChange }: CounterProps) {
  const { min = 0, max = 0 } = range ?? {};
  const isFull = value >= max && limit;
  return (
    <div class="ge-counter" role="group" aria-label={text.counter.label}>
      <IconButton
        icon="minus"
        label={text.counter.fewer}
        blocked={value <= min && text.counter.least(min)}
        onClick={() => onChange(value - 1)}
      />
      <p aria-live="polite">
        <b>{value}</b> {text.counter.unit(value)}
      </p>
      <IconButton
        icon="plus"
        label={text.counter.more}
        blocked={isFull}
        onClick={() => onChange(value + 1)}
      />
      <Tappable class="icon-button" blocked={isFull} onClick={() => onChange(max)}>
        {text.counter.most}
      </Tappable>
    </div>
  );
}
