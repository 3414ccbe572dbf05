import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Tappable } from "../../kit/Button";
import { Glyph } from "../../kit/Icon";
import { text as shared } from "../../kit/text";
import { clearToast, toast } from "../../kit/Toast";
import { isolated } from "../../kit/wording";
import type { Connection } from "../../protocol/connection";
import { SPECTATORS } from "../../protocol/talk";
import { codePoints } from "../../protocol/unicode";
import { deskOf, post, setDraft, type Room } from "./rooms";
import { text } from "./text";

const LONGEST_LINE = 500;
const COUNT_FROM = 400;
const LONGEST_NAME = 24;
const DART = "M4 11 20 4l-6 16-3-7ZM11 13l9-9";

interface ComposerProps {
  connection: Connection;
  room: Room;
}

export function Composer({ connection, room }: ComposerProps) {
  const { name } = deskOf(connection);
  const [isNaming, setNaming] = useState(!name.value);
  if (room.closed) return <p class="talk-note grow">{room.closed}</p>;
  if (room.id !== SPECTATORS) return <LineField connection={connection} room={room} />;
  const keep = (chosen: string) => {
    name.value = chosen;
    setNaming(false);
  };
  if (isNaming) return <NameField initial={name.value} onDone={keep} />;
  return (
    <>
      <Button look="quiet" onClick={() => setNaming(true)}>
        {text.name.change(isolated(name.value))}
      </Button>
      <LineField connection={connection} room={room} />
    </>
  );
}

function LineField({ connection, room }: ComposerProps) {
  const draft = deskOf(connection).drafts.value[room.id] ?? "";
  const field = useRef<HTMLTextAreaElement>(null);
  // A line is one paragraph, whatever was pasted.
  const words = draft.replace(/\s+/g, " ").trim();
  const left = LONGEST_LINE - codePoints(words);
  const blocked = words ? left < 0 && text.tooLong(-left) : text.blank;
  const send = () => {
    post(connection, room, words);
    setDraft(connection, room, "");
  };
  const sendOnEnter = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (!blocked) send();
    else if (words) toast(blocked);
  };
  useLayoutEffect(() => {
    if (field.current) growToFit(field.current);
  }, [draft]);
  // The deal replaces the whole screen, and with it a field that may be in use.
  useEffect(() => {
    if (deskOf(connection).drafts.peek()[room.id] && deskOf(connection).isWriting)
      field.current?.focus();
  }, [connection, room.id]);
  return (
    <div class="composer">
      <textarea
        ref={field}
        dir="auto"
        rows={1}
        enterkeyhint="send"
        aria-label={text.field(room.title)}
        aria-invalid={left < 0}
        placeholder={room.placeholder}
        value={draft}
        onKeyDown={sendOnEnter}
        onInput={(event) => {
          clearToast();
          deskOf(connection).isWriting = true;
          setDraft(connection, room, event.currentTarget.value);
        }}
      />
      <Tappable
        class="button main"
        aria-label={text.send}
        blocked={blocked}
        // The focus stays in the field, so the keyboard stays up for the next line.
        onMouseDown={(event) => event.preventDefault()}
        onClick={send}
      >
        <Glyph path={DART} />
      </Tappable>
      {left < LONGEST_LINE - COUNT_FROM && (
        <small class={left < 0 ? "error" : "soft"}>{shared.charactersLeft(left)}</small>
      )}
    </div>
  );
}

/** For browsers without `field-sizing`. */
function growToFit(field: HTMLTextAreaElement): void {
  if (CSS.supports("field-sizing", "content")) return;
  field.style.height = "";
  const border = field.offsetHeight - field.clientHeight;
  if (field.scrollHeight) field.style.height = `${field.scrollHeight + border}px`;
}

function NameField({ initial, onDone }: { initial: string; onDone: (name: string) => void }) {
  const [name, setName] = useState(initial);
  const submit = (event: Event) => {
    event.preventDefault();
    if (name.trim()) onDone(name.replace(/\s+/g, " ").trim());
    else toast(text.blank);
  };
  return (
    <form class="composer" onSubmit={submit}>
      <input
        dir="auto"
        maxLength={LONGEST_NAME}
        aria-label={text.name.label}
        placeholder={text.name.placeholder}
        value={name}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <Button look="main" type="submit">
        {text.name.keep}
      </Button>
    </form>
  );
}
