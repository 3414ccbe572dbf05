import { useContext, useEffect, useRef } from "preact/hooks";
import type { GameView, News } from "../../protocol/types";
import type { ScreenProps } from "../game";
import { useShowing } from "../showing";
import { inTurn, type Cue } from "./notes";
import { useSetting } from "./offering";
import { MissedContext, sound } from "./settings";
import { play, wake } from "./synth";

/** The sound that a game makes for an item of its news, if any. */
export type Voice = (item: News, view: GameView<unknown, unknown>) => Cue | undefined;

/** Sounds a game's news as it happens: never in a replay, in a hidden tab or on catching up. */
export function useVoice(voice: Voice, { view, news }: Pick<ScreenProps, "view" | "news">): void {
  const isOn = useSetting(sound, useShowing().mode !== "replayed");
  const missedUntil = useContext(MissedContext);
  const latest = news.at(-1)?.seq ?? 0;
  const heardUntil = useRef(latest);
  useEffect(() => {
    if (isOn) void wake();
  }, [isOn]);
  useEffect(() => {
    const since = Math.max(heardUntil.current, missedUntil.peek());
    heardUntil.current = Math.max(heardUntil.current, latest);
    if (!isOn || document.hidden || latest <= since) return;
    const cues = news.filter(({ seq }) => seq > since).map((item) => voice(item, view));
    play(inTurn(cues.filter((cue) => cue !== undefined)));
  });
}
