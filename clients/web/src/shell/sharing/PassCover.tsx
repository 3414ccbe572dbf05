import { Button, IconButton } from "../../kit/Button";
import { awaitedNames, SeatMark, seatColour } from "../../kit/Seat";
import { ActionBar, ChromeContext, Stage, Status } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import { useSettling } from "../../kit/input/useSettling";
import { isolated } from "../../kit/wording";
import { Banks } from "../clock/Banks";
import { Countdown } from "../clock/Countdown";
import { navigate } from "../routing/navigation";
import type { Table } from "../table/AtTable";
import { text } from "./text";
import { nextOwing, type Sharer } from "./turns";

interface PassCoverProps extends Table {
  sharers: Sharer[];
  /** The token of whoever it was passed to. */
  to: string | undefined;
  onOpen: (sharer: Sharer) => void;
}

/** Stands between one player's secrets and the next's. It shows only what the whole table knows. */
export function PassCover({ connection, view, title, sharers, to, onOpen }: PassCoverProps) {
  const next = sharers.find(({ token, owes }) => token === to && owes) ?? nextOwing(sharers);
  const others = sharers.filter((each) => each !== next).sort((a, b) => a.place - b.place);
  const awaited = awaitedNames(view.table);
  const chrome = {
    menu: <IconButton icon="home" label={shared.menu.home} onClick={() => navigate("/")} />,
    help: <Countdown connection={connection} view={{ ...view, you: null }} />,
    banner: <Banks connection={connection} view={{ ...view, you: null }} />,
  };
  const idle = view.table.halted === "paused" ? shared.halt.paused : text.covered;
  return (
    <ChromeContext.Provider value={chrome}>
      <Stage heading={title} scene="pass">
        <Status mine={!!next}>
          {next?.owes
            ? text.owes[next.owes](isolated(next.seat.name))
            : awaited.length
              ? text.waiting(awaited)
              : idle}
        </Status>
        <div class="pass" style={next && { "--glow": seatColour(next.seat.colour) }}>
          <div class="pass-call">
            {next && <SeatMark colour={next.seat.colour} plain />}
            <h2>{next ? text.passTo(isolated(next.seat.name)) : text.who}</h2>
            <p>{text.lookAway}</p>
          </div>
          <Others sharers={others} label={next ? text.others : undefined} onOpen={onOpen} />
        </div>
        {next && (
          <ActionBar>
            <Uncover key={next.token} sharer={next} onOpen={onOpen} />
          </ActionBar>
        )}
      </Stage>
    </ChromeContext.Provider>
  );
}

type Opening = Pick<PassCoverProps, "onOpen">;

function Uncover({ sharer, onOpen }: Opening & { sharer: Sharer }) {
  return (
    <Button look="main" disabled={useSettling()} onClick={() => onOpen(sharer)}>
      {text.iAm(isolated(sharer.seat.name))}
    </Button>
  );
}

function Others({ sharers, label, onOpen }: Opening & { sharers: Sharer[]; label?: string }) {
  return (
    <fieldset class="pass-others" disabled={useSettling()}>
      {label && sharers.length > 0 && <legend>{label}</legend>}
      {sharers.map((sharer) => (
        <Button key={sharer.token} onClick={() => onOpen(sharer)}>
          <SeatMark colour={sharer.seat.colour} plain />
          {text.iAm(isolated(sharer.seat.name))}
        </Button>
      ))}
    </fieldset>
  );
}
