import { useState } from "preact/hooks";
import { Button, IconButton } from "../../kit/Button";
import { nameOf } from "../../kit/Seat";
import { toast } from "../../kit/Toast";
import { forkAgainstBots } from "../../protocol/history";
import { ROOT } from "../../protocol/root";
import type { TableView } from "../../protocol/types";
import { explain } from "../loading";
import { claims, inheritedSeat, keepClaim, viewerAt } from "../people/seats";
import { isWatchId } from "../routing/codes";
import { navigate } from "../routing/navigation";
import { tablePath } from "../routing/routes";
import { wayBackFrom } from "../table/WayBack";
import { moveAt, type Course } from "./course";
import { text } from "./text";

interface TryAnotherProps {
  table: TableView;
  course: Course;
  /** The record after which play goes on. */
  at: number;
  seat: number;
  /** Narrow, for a row of a list. */
  compact?: boolean;
}

/** One tap puts this device in `seat` at a new table, with bots in the others. */
export function TryAnother({ table, course, at, seat, compact }: TryAnotherProps) {
  const [isWorking, setWorking] = useState(false);
  if (isWatchId(table.code)) return null;
  const words = text.tryAnother;
  const go = async () => {
    setWorking(true);
    const from = location.pathname.slice(ROOT.length) + location.search;
    try {
      const mine = viewerAt(table.code);
      const name = (mine ?? claims.value.find(({ name }) => name))?.name;
      const { code, token } = await forkAgainstBots(table.code, at, seat, name, mine?.token);
      keepClaim(await inheritedSeat(code, token));
      wayBackFrom(code).write(from);
      navigate(tablePath(code));
      toast(words.arrived(nameOf(table, seat)));
    } catch (error) {
      toast(explain(error));
      setWorking(false);
    }
  };
  const props = {
    icon: "fork",
    blocked: isWorking ? text.playOn.working : at >= course.last && text.playOn.tooLate,
    onClick: go,
  } as const;
  return compact ? (
    <IconButton {...props} label={words.insteadOf(moveAt(course, at + 1))}>
      {words.short}
    </IconButton>
  ) : (
    <Button {...props}>{isWorking ? text.playOn.working : words.open}</Button>
  );
}
