import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { codePoints } from "../protocol/unicode";
import { IconButton, Tappable } from "./Button";
import { useHasActions } from "./showing";
import { text } from "./text";
import { clearToast } from "./Toast";

interface ChoicesProps<T> {
  label: string;
  options: readonly T[];
  chosen: readonly T[];
  show: (option: T) => ComponentChildren;
  blocked?: (option: T) => string | false | undefined;
  onTap: (option: T) => unknown;
}

/** A row of buttons, of which one or several are pressed. */
export function Choices<T extends string | number>({
  label,
  options,
  chosen,
  show,
  blocked,
  onTap,
}: ChoicesProps<T>) {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="choices">
        {options.map((option) => (
          <Tappable
            key={option}
            class="choice"
            aria-pressed={chosen.includes(option)}
            blocked={blocked?.(option)}
            onClick={() => onTap(option)}
          >
            {show(option)}
          </Tappable>
        ))}
      </div>
    </fieldset>
  );
}

interface FieldProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Stepper({
  label,
  value,
  min,
  max,
  onChange,
}: FieldProps<number> & { min: number; max: number }) {
  const id = useId();
  const set = (next: number) => onChange(Math.min(max, Math.max(min, next)));
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="stepper">
        <IconButton icon="minus" label={text.less(label)} onClick={() => set(value - 1)} />
        <input
          id={id}
          type="number"
          inputMode="numeric"
          min={min}
          max={max}
          value={value}
          onChange={(event) => set(Math.round(Number(event.currentTarget.value)))}
        />
        <IconButton icon="plus" label={text.more(label)} onClick={() => set(value + 1)} />
      </div>
    </div>
  );
}

const COUNT_FROM = 0.8;

interface TextAreaProps extends FieldProps<string> {
  /** In code points. Going over is shown, not cut, so that nothing pasted is lost. */
  most: number | undefined;
  placeholder?: string;
  autoFocus?: boolean;
}

export function TextArea({
  label,
  value,
  most = Infinity,
  placeholder,
  autoFocus,
  onChange,
}: TextAreaProps) {
  const id = useId();
  const isLive = useHasActions();
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (autoFocus) field.current?.focus();
  }, [autoFocus]);
  const length = codePoints(value);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        ref={field}
        dir="auto"
        rows={4}
        disabled={!isLive}
        value={value}
        placeholder={placeholder}
        aria-invalid={length > most}
        onInput={(event) => {
          clearToast();
          onChange(event.currentTarget.value);
        }}
      />
      {length > COUNT_FROM * most && (
        <small class={length > most ? "error" : "soft"}>{text.charactersLeft(most - length)}</small>
      )}
    </div>
  );
}
