import { Fragment } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { LANGUAGE } from "../../kit/language";
import type { Connection } from "../../protocol/connection";
import type { Command } from "../../protocol/outbox";
import { isHidden } from "../link/visibility";
import { ReactionArt } from "./Reactions";
import { deskOf, post, setDraft, unreadIn, type Remark, type Room } from "./rooms";
import { Speaker } from "./Speaker";
import { text } from "./text";

/** One speaker's lines share a heading until they pause for this long. */
const SAME_BREATH_MS = 5 * 60_000;
const DAY_MS = 20 * 3_600_000;

interface RoomProps {
  connection: Connection;
  room: Room;
}

/** A room's history, which rests at its latest line. Showing it marks it as read. */
export function Log({ connection, room }: RoomProps) {
  const [firstUnread] = useState(() => unreadIn(connection, room)[0]?.n);
  const scroller = useRef<HTMLDivElement>(null);
  const { id, remarks, unsent } = room;
  const latest = remarks.at(-1)?.n;
  const isSeen = !isHidden.value;
  const lastSent = unsent.at(-1)?.id;
  useEffect(() => {
    const { readUpTo } = deskOf(connection);
    if (isSeen && latest !== undefined) readUpTo.value = { ...readUpTo.peek(), [id]: latest };
  }, [connection, id, latest, isSeen]);
  // The sheet opens after this is laid out, and only then can it scroll.
  useEffect(() => scroller.current?.querySelector(".unread")?.scrollIntoView(), []);
  useLayoutEffect(() => {
    if (lastSent) scroller.current?.scrollTo(0, 0);
  }, [lastSent]);

  return (
    <div ref={scroller} class="talk-log" role="log" aria-label={text.log(room.title)} tabIndex={0}>
      <div>
        <p class="talk-note">
          {room.audience} {remarks.length + unsent.length === 0 && text.empty}
        </p>
        {remarks.map((remark, place) => (
          <Fragment key={remark.n}>
            {remark.n === firstUnread && <p class="unread">{text.unread}</p>}
            <Said
              remark={remark}
              before={remark.n === firstUnread ? undefined : remarks[place - 1]}
              now={connection.serverNow()}
            />
          </Fragment>
        ))}
        {unsent.map((line) => (
          <Unsent key={line.id} connection={connection} room={room} line={line} />
        ))}
      </div>
    </div>
  );
}

const TIME = { hour: "numeric", minute: "2-digit" } as const;
/** English follows the device, whose region decides between 12 and 24 hours. */
const locale = LANGUAGE === "en" ? undefined : LANGUAGE;
const today = new Intl.DateTimeFormat(locale, TIME);
const earlier = new Intl.DateTimeFormat(locale, { ...TIME, day: "numeric", month: "short" });

function Said({ remark, before, now }: { remark: Remark; before?: Remark; now: number }) {
  const { at, speaker, reaction, isMine } = remark;
  const goesOn = before?.speaker === speaker && at - before.at < SAME_BREATH_MS;
  return (
    <div class={isMine ? "said own" : "said"}>
      <p class={goesOn ? "unseen" : "speaker"}>
        <Speaker remark={remark} />
        <time class="soft">{(now - at < DAY_MS ? today : earlier).format(at)}</time>
      </p>
      {reaction && <ReactionArt reaction={reaction} />}
      <p class={reaction ? "unseen" : "words"} dir="auto">
        {remark.text}
      </p>
    </div>
  );
}

function Unsent({ connection, room, line }: RoomProps & { line: Command }) {
  const words = String(line.action.text);
  const again = () => {
    connection.outbox.dismiss(line.id);
    post(connection, room, words);
  };
  const edit = () => {
    const draft = deskOf(connection).drafts.peek()[room.id];
    setDraft(connection, room, draft ? `${draft} ${words}` : words);
    connection.outbox.dismiss(line.id);
  };
  return (
    <div class={line.refusal ? "said own unsent refused" : "said own unsent"}>
      <p class="words" dir="auto">
        {words}
      </p>
      {line.refusal ? (
        <>
          <small class="error">
            <b>{text.notSent}</b> {line.refusal.message}
          </small>
          <div class="row">
            <Button look="quiet" onClick={edit}>
              {text.edit}
            </Button>
            <Button look="quiet" blocked={room.closed} onClick={again}>
              {text.again}
            </Button>
          </div>
        </>
      ) : (
        <small class="soft">
          {connection.status.value === "live" ? text.sending : text.waiting}
        </small>
      )}
    </div>
  );
}
