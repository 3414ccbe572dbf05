import { useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { Confirm } from "../../kit/Sheet";
import { toast } from "../../kit/Toast";
import { forkTable } from "../../protocol/history";
import type { TableView } from "../../protocol/types";
import { explain } from "../loading";
import { viewerAt } from "../people/seats";
import { isWatchId } from "../routing/codes";
import { navigate } from "../routing/navigation";
import { tablePath } from "../routing/routes";
import { moveAt, type Course } from "./course";
import { text } from "./text";

/** Forks a finished game at `seq`, having said what that gives away. */
export function PlayOn({ table, course, seq }: { table: TableView; course: Course; seq: number }) {
  const [isAsking, setAsking] = useState(false);
  const [isWorking, setWorking] = useState(false);
  if (isWatchId(table.code)) return null;
  const words = text.playOn;
  const whyNot = table.status === "finished" ? seq >= course.last && words.tooLate : words.tooSoon;
  const fork = async () => {
    setWorking(true);
    try {
      navigate(tablePath((await forkTable(table.code, seq, viewerAt(table.code)?.token)).code));
    } catch (error) {
      toast(explain(error));
      setWorking(false);
    }
  };
  return (
    <>
      <Button
        icon="fork"
        blocked={isWorking ? words.working : whyNot}
        onClick={() => setAsking(true)}
      >
        {isWorking ? words.working : words.open}
      </Button>
      {isAsking && (
        <Confirm
          title={words.title(moveAt(course, seq))}
          confirm={words.confirm}
          onConfirm={fork}
          onClose={() => setAsking(false)}
        >
          <p>{words.what(table.seats.length)}</p>
          <p>
            <b>{words.secrets}</b>
          </p>
        </Confirm>
      )}
    </>
  );
}
