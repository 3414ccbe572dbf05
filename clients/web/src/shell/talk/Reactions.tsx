import type { ComponentChildren } from "preact";
import { Tappable } from "../../kit/Button";
import type { Connection } from "../../protocol/connection";
import { REACT } from "../../protocol/talk";
import { text } from "./text";

const INK = "#26201c";
const PAPER = "#fffdf8";
const SPARK = "#e8741a";

/** A die with a face, which most of the reactions are. */
function Die({
  fill,
  tilt,
  children,
}: {
  fill: string;
  tilt: number;
  children: ComponentChildren;
}) {
  return (
    <g transform={`rotate(${tilt} 24 27)`}>
      <rect x="8" y="11" width="32" height="32" rx="8" fill={fill} />
      {children}
    </g>
  );
}

const ART = {
  applause: (
    <>
      <path d="m24 2v4M14 3l2 3.5M34 3l-2 3.5" stroke={SPARK} />
      <Die fill="#8fdc9a" tilt={0}>
        <path d="M15 23q3-4 6 0m6 0q3-4 6 0M19 27.5q5 5 10 0" />
      </Die>
      <path d="M12 46c-5-2-6-6-4-9l3 1 7-5c3-1 5 1 4 4-1 5-4 9-10 9Z" fill={PAPER} />
      <path d="M36 46c5-2 6-6 4-9l-3 1-7-5c-3-1-5 1-4 4 1 5 4 9 10 9Z" fill={PAPER} />
    </>
  ),
  laugh: (
    <>
      <path d="m3 14 3 2M7 6l2.5 3.5M45 38l-3-1" stroke={SPARK} />
      <Die fill="#ffd766" tilt={-12}>
        <path d="m15 18 5 3-5 2.5M33 18l-5 3 5 2.5" />
        <path d="M15 28h18c0 13-18 13-18 0Z" fill={INK} />
        <path d="M19.5 35.5q4.5-4 9 0-4.5 3-9 0Z" fill="#ff8a7a" stroke="none" />
      </Die>
    </>
  ),
  wow: (
    <>
      <path d="M24 2v5M11 3l3 4M37 3l-3 4" stroke={SPARK} />
      <Die fill="#a9cdff" tilt={0}>
        <circle cx="17.5" cy="22" r="4.5" fill={PAPER} />
        <circle cx="30.5" cy="22" r="4.5" fill={PAPER} />
        <path d="M18 22h.1M30 22h.1" stroke-width="3.6" />
        <ellipse cx="24" cy="34.5" rx="2.8" ry="3.8" fill={INK} />
      </Die>
    </>
  ),
  think: (
    <>
      <Die fill="#d0b8fb" tilt={8}>
        <path d="M14 22h6M26 19q3-3.5 7-1M18 36l9-2" />
        <path d="M18 26h.1M30 24.5h.1" stroke-width="4.2" />
      </Die>
      <path d="M38.5 5c0-4.5 7.5-4 7 .5-.3 2.5-3 2.5-3 5M42.5 14.5v.1" stroke={SPARK} />
    </>
  ),
  ouch: (
    <>
      <Die fill="#ffa79b" tilt={12}>
        <path d="m14.5 22 5 5m0-5-5 5M28 22l5 5m0-5-5 5M16 35.5l4-3 4 3 4-3 4 3" />
      </Die>
      <g transform="rotate(40 37 12)" fill={PAPER}>
        <rect x="27" y="8" width="20" height="8" rx="3" />
        <path d="M34.5 8v8m5-8v8" stroke-width="1.4" />
      </g>
    </>
  ),
  hurry: (
    <>
      <path d="M2 16h7M4 24h8M2 32h5" stroke={SPARK} />
      <g transform="rotate(12 28 24)">
        <path d="M18 8c0 10 7 12 7 16s-7 6-7 16h20c0-10-7-12-7-16s7-6 7-16Z" fill={PAPER} />
        <path d="M23 16h10l-5 6Zm-2.5 23q7.5-13 15 0Z" fill="#f0a92e" stroke="none" />
        <rect x="15" y="4" width="26" height="4.5" rx="2" fill="#6fd0c4" />
        <rect x="15" y="39.5" width="26" height="4.5" rx="2" fill="#6fd0c4" />
      </g>
    </>
  ),
};

type Reaction = keyof typeof ART;

export function ReactionArt({ reaction }: { reaction: string }) {
  return (
    <svg
      class="glyph reaction"
      viewBox="0 0 48 48"
      style={{ color: INK }}
      stroke-width="2.2"
      aria-hidden="true"
    >
      {ART[reaction as Reaction]}
    </svg>
  );
}

/** A player's reaction goes into the table's chat, and a spectator's is counted with the others'. */
export function Reactions({ connection, onSent }: { connection: Connection; onSent?: () => void }) {
  const react = (reaction: Reaction) => {
    if (connection.view.peek()?.you) void connection.act({ type: REACT, reaction });
    else connection.react(reaction);
    onSent?.();
  };
  return (
    <div class="reactions" role="group" aria-label={text.reactions.title}>
      {(Object.keys(ART) as Reaction[]).map((reaction) => (
        <Tappable
          key={reaction}
          class="icon-button"
          aria-label={text.reactions[reaction]}
          title={text.reactions[reaction]}
          blocked={connection.status.value !== "live" && text.reactions.offline}
          onClick={() => react(reaction)}
        >
          <ReactionArt reaction={reaction} />
        </Tappable>
      ))}
    </div>
  );
}
