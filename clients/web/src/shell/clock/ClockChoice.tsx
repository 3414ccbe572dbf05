import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { Choices, Stepper } from "../../kit/fields";
import { Sheet } from "../../kit/Sheet";
import { text as shared } from "../../kit/text";
import type { GameInfo } from "../../protocol/types";
import { control, type Acting } from "../table/controls";
import { inFull, UNIT_NAMES, unitOf, UNITS } from "./durations";
import { text } from "./text";

const { minute, hour, day } = UNITS;
const USUAL = [0, 30, minute, 2 * minute, 5 * minute, hour, 12 * hour, day, 3 * day];
/** Each is the whole bank and its increment. */
const USUAL_BANKS = [
  [3 * minute, 2],
  [5 * minute, 5],
  [10 * minute, 10],
  [30 * minute, 30],
  [3 * day, 12 * hour],
  [7 * day, day],
] as const;
const INCREMENTS = [0, 2, 5, 10, 30, minute, hour, 12 * hour, day];
const KINDS = ["move", "bank"] as const;

const bankInFull = (seconds: number, increment: number) =>
  text.bank(inFull(seconds), increment ? inFull(increment) : undefined);

/** The lobby's clock, which the host can change. */
export function ClockChoice({ view, act, game }: Acting & { game: GameInfo }) {
  const [isOpen, setOpen] = useState(false);
  const offer = control(view, "set_clock");
  const bankOffer = control(view, "set_bank");
  const { options } = view.table;
  const current = Number(options.move_seconds ?? 0);
  // A game's own setting of that name is a choice among values, and has no `max`.
  const bank = game.options.bank_seconds?.max ? Number(options.bank_seconds ?? 0) : 0;
  const increment = bank ? Number(options.increment_seconds ?? 0) : 0;
  const [kind, setKind] = useState<(typeof KINDS)[number]>("move");
  const open = () => {
    setKind(bank && bankOffer ? "bank" : "move");
    setOpen(true);
  };
  const setBank = (seconds: number, added: number) => {
    setOpen(false);
    if (bankOffer) void act(bankOffer, { seconds, increment: added });
  };
  const max = game.options.move_seconds?.max ?? Infinity;
  const set = (seconds: number) => {
    setOpen(false);
    if (offer) void act(offer, { seconds });
  };
  return (
    <>
      <Button icon="clock" blocked={!offer && shared.lobby.hostDecides} onClick={open}>
        {bank
          ? text.openBank(bankInFull(bank, increment))
          : text.open(current ? inFull(current) : undefined)}
      </Button>
      {isOpen && (
        <Sheet title={text.title} onClose={() => setOpen(false)}>
          {bankOffer && (
            <Choices
              label={text.kind}
              options={KINDS}
              chosen={[kind]}
              show={(each) => text.kinds[each]}
              onTap={setKind}
            />
          )}
          {kind === "bank" ? (
            <BankChoice bank={bank} increment={increment} max={max} onSet={setBank} />
          ) : (
            <>
              <div class="clock-choices">
                <Choices
                  label={text.help}
                  options={USUAL}
                  chosen={bank ? [] : [current]}
                  show={(seconds) => (seconds ? inFull(seconds) : text.none)}
                  onTap={set}
                />
              </div>
              <OtherLength label={text.other} from={current || 45} max={max} onSet={set} />
            </>
          )}
        </Sheet>
      )}
    </>
  );
}

interface BankChoiceProps {
  bank: number;
  increment: number;
  max: number;
  onSet: (seconds: number, increment: number) => void;
}

function BankChoice({ bank, increment, max, onSet }: BankChoiceProps) {
  const [added, setAdded] = useState(increment);
  const usual = new Map(USUAL_BANKS.map((pair) => [bankInFull(pair[0], pair[1]), pair]));
  return (
    <>
      <div class="clock-choices bank-choices">
        <Choices
          label={text.bankHelp}
          options={[...usual.keys()]}
          chosen={[bankInFull(bank, increment)]}
          show={(words) => words}
          onTap={(words) => {
            const pair = usual.get(words);
            if (pair) onSet(pair[0], pair[1]);
          }}
        />
      </div>
      <OtherLength
        label={text.otherBank}
        from={bank || 15 * minute}
        max={max}
        show={(seconds) => bankInFull(seconds, added)}
        onSet={(seconds) => onSet(seconds, added)}
      >
        <div class="clock-choices">
          <Choices
            label={text.increment}
            options={INCREMENTS}
            chosen={[added]}
            show={(seconds) => (seconds ? inFull(seconds) : text.noIncrement)}
            onTap={setAdded}
          />
        </div>
      </OtherLength>
    </>
  );
}

interface OtherLengthProps {
  label: string;
  show?: (seconds: number) => string;
  children?: ComponentChildren;
  from: number;
  max: number;
  onSet: (seconds: number) => void;
}

function OtherLength({ label, from, max, show = inFull, onSet, children }: OtherLengthProps) {
  const [unit, setUnit] = useState(unitOf(from));
  const [count, setCount] = useState(from / UNITS[unit]);
  const seconds = count * UNITS[unit];
  return (
    <div class="panel stack other-length">
      <Stepper label={label} value={count} min={1} max={999} onChange={setCount} />
      <Choices
        label={text.unit}
        options={UNIT_NAMES}
        chosen={[unit]}
        show={(each) => text.units[each]}
        onTap={setUnit}
      />
      {children}
      <Button
        icon="check"
        blocked={seconds > max && text.tooLong(inFull(max))}
        onClick={() => onSet(seconds)}
      >
        {text.set(show(seconds))}
      </Button>
    </div>
  );
}
