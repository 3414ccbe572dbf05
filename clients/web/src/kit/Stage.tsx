import { createContext, createPortal, type ComponentChildren, type RefObject } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, type TappableProps } from "./Button";
import { spendTap } from "./input/doubleTap";
import { useHasActions, useShowing } from "./showing";
import { text } from "./text";
import { Toasts } from "./Toast";

/** What the page around a game adds to its stage. A page that adds nothing need not provide it. */
export interface Chrome {
  menu?: ComponentChildren;
  feed?: ComponentChildren;
  help?: ComponentChildren;
  banner?: ComponentChildren;
  /** What the table asks or tells, just above the action bar. */
  notices?: ComponentChildren;
  /** Comes first in the action bar. */
  undo?: ComponentChildren;
  /** The way on, once the game is over. */
  exit?: ComponentChildren;
  /** A move is on its way to the server. */
  sending?: boolean;
}

export const ChromeContext = createContext<Chrome>({});

const SceneContext = createContext<string | undefined>(undefined);

/** The stage's scene, for its notices. */
export const useScene = () => useContext(SceneContext);

/** The class that gives the stage its theme. */
export const ThemeContext = createContext("");

const Slots = createContext<{ status?: Element | null; actions?: Element | null }>({});

interface StageProps {
  /** A class that overrides the theme's tokens. */
  theme?: string;
  heading: ComponentChildren;
  /** Icon buttons for the top bar. */
  tools?: ComponentChildren;
  /** Stays beside the main action whatever is going on. */
  pinned?: ComponentChildren;
  /** When this changes, the stage scrolls back to its top. */
  scene?: string;
  children: ComponentChildren;
}

type Look = Pick<StageProps, "theme" | "scene">;

interface SharedFrame {
  setLook: (look: Look) => void;
  main: RefObject<HTMLElement | null>;
  heading: Element | null;
  tools: Element | null;
  pinned: Element | null;
}

const SharedFrameContext = createContext<SharedFrame | undefined>(undefined);

/** A whole screen: top bar, status line, a scrolling middle, and actions under the thumb. */
export function Stage(props: StageProps) {
  const frame = useContext(SharedFrameContext);
  const ownMain = useRef<HTMLElement>(null);
  const main = frame?.main ?? ownMain;
  // A shared frame learns of a scene one render late, when the screen may have scrolled for itself.
  useLayoutEffect(() => {
    main.current?.scrollTo(0, 0);
  }, [main, props.scene]);
  return frame ? <InFrame {...props} frame={frame} /> : <Frame {...props} main={main} />;
}

/**
 * Gives one frame to the stages that follow each other inside it, such as a lobby, a wait and a
 * game. The chrome stays mounted, so its open sheets, typed text and focus outlast each change.
 */
export function Stages({ children }: { children: ComponentChildren }) {
  const [look, setLook] = useState<Look>({});
  const [heading, setHeading] = useState<Element | null>(null);
  const [tools, setTools] = useState<Element | null>(null);
  const [pinned, setPinned] = useState<Element | null>(null);
  const main = useRef<HTMLElement>(null);
  const frame = useMemo(
    () => ({ setLook, main, heading, tools, pinned }),
    [heading, tools, pinned],
  );
  return (
    <Frame
      {...look}
      main={main}
      heading={<span class="stage-slot" ref={setHeading} />}
      tools={<div class="stage-slot" ref={setTools} />}
      pinned={<div class="stage-slot" ref={setPinned} />}
    >
      <SharedFrameContext.Provider value={frame}>{children}</SharedFrameContext.Provider>
    </Frame>
  );
}

function InFrame({ frame, theme, scene, children, ...parts }: StageProps & { frame: SharedFrame }) {
  const { setLook } = frame;
  useLayoutEffect(() => setLook({ theme, scene }), [setLook, theme, scene]);
  return (
    <>
      {frame.heading && createPortal(<>{parts.heading}</>, frame.heading)}
      {frame.tools && createPortal(<>{parts.tools}</>, frame.tools)}
      {frame.pinned && createPortal(<>{parts.pinned}</>, frame.pinned)}
      {children}
    </>
  );
}

function Frame(props: StageProps & Pick<SharedFrame, "main">) {
  const { theme = "", heading, tools, pinned, scene, children, main } = props;
  const chrome = useContext(ChromeContext);
  const isUnattended = useShowing().mode === "unattended";
  const hasActions = useHasActions();
  const [status, setStatus] = useState<Element | null>(null);
  const [actions, setActions] = useState<Element | null>(null);

  useEffect(() => {
    // The button that was just pressed may be gone, which would strand a keyboard.
    if (document.activeElement === document.body) main.current?.focus();
  }, [main, scene]);

  const stage = (
    <div class={`stage ${theme}`} data-scene={scene}>
      <header>
        <div class="top-bar">
          {chrome.menu}
          <h1>{heading}</h1>
          {tools}
          {chrome.feed}
        </div>
        <div class="status-bar">
          <div role="status" ref={setStatus} />
          {chrome.help}
        </div>
        {chrome.banner}
      </header>
      <main ref={main} tabIndex={0}>
        <Slots.Provider value={{ status, actions }}>{children}</Slots.Provider>
      </main>
      <footer>
        <Toasts />
        <SceneContext.Provider value={scene}>{chrome.notices}</SceneContext.Provider>
        <div class="action-bar">
          {chrome.undo}
          {!isUnattended && pinned}
          {hasActions && <div class="actions" ref={setActions} />}
          {chrome.exit}
        </div>
      </footer>
    </div>
  );
  return <ThemeContext.Provider value={theme}>{stage}</ThemeContext.Provider>;
}

/** The one line that says what I must do (`mine`) or whom we await. Render one, anywhere in a stage. */
export function Status({
  mine = false,
  children,
}: {
  mine?: boolean;
  children: ComponentChildren;
}) {
  const { status } = useContext(Slots);
  const isCalling = useHasActions() && mine;
  return status
    ? createPortal(<p class={isCalling ? "status mine" : "status"}>{children}</p>, status)
    : null;
}

/** Puts its buttons under the thumb, from anywhere in a stage. A TV or replay has none. */
export function ActionBar({ children }: { children: ComponentChildren }) {
  const { actions } = useContext(Slots);
  return actions ? createPortal(<>{children}</>, actions) : null;
}

/** The main action. It rests while a move is on its way. */
export function MainAction({ blocked, onClick, children, ...rest }: TappableProps) {
  const { sending } = useContext(ChromeContext);
  const press = () => {
    spendTap();
    onClick?.();
  };
  return (
    <Button look="main" {...rest} onClick={press} blocked={sending ? text.sending : blocked}>
      {sending ? text.sending : children}
    </Button>
  );
}
