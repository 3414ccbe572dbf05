import { useId, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { nameOf } from "../../kit/Seat";
import { Sheet } from "../../kit/Sheet";
import { text as shared } from "../../kit/text";
import { isBlank, isolated } from "../../kit/wording";
import type { TableView, View } from "../../protocol/types";
import { NameField } from "../lobby/SeatForm";
import { SignInLink } from "../profile/SignInLink";
import { askForSeat, seatRequestAt } from "./seatRequests";
import { SeatList } from "./SeatList";
import { text } from "./text";

const words = text.takeOver;

export const whyNoTakeOver = ({ locked, code }: TableView) =>
  locked ? words.locked : seatRequestAt(code) && words.busy;

/** A spectator's way into a game that has begun. Its sheets can outlive the screen with its button. */
export function useTakeASeat(view: View, onAsked?: () => void) {
  const [isOpen, setOpen] = useState(false);
  const [chosen, choose] = useState<number>();
  const finish = () => {
    setOpen(false);
    onAsked?.();
  };
  const button = (
    <Button icon="person" blocked={whyNoTakeOver(view.table)} onClick={() => setOpen(true)}>
      {words.open}
    </Button>
  );
  const sheets = (
    <>
      {isOpen && (
        <Sheet title={words.open} onClose={() => setOpen(false)}>
          <p>{words.help}</p>
          <SignInLink />
          <SeatList
            view={view}
            controls={({ bot, name }, place) => (
              <Button
                look="quiet"
                aria-label={(bot ? words.fromBotOf : words.mineAgainOf)(isolated(name))}
                onClick={() => choose(place)}
              >
                {bot ? words.fromBot : words.mineAgain}
              </Button>
            )}
          />
        </Sheet>
      )}
      {chosen !== undefined && (
        <AskForSeat
          table={view.table}
          place={chosen}
          onAsked={finish}
          onClose={() => choose(undefined)}
        />
      )}
    </>
  );
  return { button, sheets };
}

export function TakeASeat({ view, onAsked }: { view: View; onAsked?: () => void }) {
  const { button, sheets } = useTakeASeat(view, onAsked);
  return (
    <>
      {button}
      {sheets}
    </>
  );
}

interface AskForSeatProps {
  table: TableView;
  place: number;
  onAsked: () => void;
  onClose: () => void;
}

export function AskForSeat({ table, place, onAsked, onClose }: AskForSeatProps) {
  const formId = useId();
  const seat = table.seats[place];
  const [name, setName] = useState(seat?.bot ? "" : (seat?.name ?? ""));
  const [problem, setProblem] = useState<string>();
  const submit = (event: Event) => {
    event.preventDefault();
    setProblem(shared.join.needsName);
    if (isBlank(name)) return;
    askForSeat(table.code, place, name.trim());
    onClose();
    onAsked();
  };
  const actions = (
    <>
      <Button onClick={onClose}>{shared.cancel}</Button>
      <Button look="main" type="submit" form={formId}>
        {words.ask}
      </Button>
    </>
  );
  return (
    <Sheet title={words.title(nameOf(table, place))} onClose={onClose} actions={actions}>
      <p>{seat?.bot ? words.botWarning : words.personWarning(nameOf(table, place))}</p>
      <form id={formId} onSubmit={submit}>
        <NameField label={shared.join.name} value={name} problem={problem} onChange={setName} />
      </form>
    </Sheet>
  );
}
