import type { ComponentChildren } from "preact";
import { IconButton, Tappable } from "../../kit/Button";
import { Icon } from "../../kit/Icon";
import { WithSheet } from "../../kit/Sheet";
import { moveAt, movesIn, stageAt, type Course } from "./course";
import { Scrubber } from "./Scrubber";
import { text } from "./text";
import { TurningPoints } from "./TurningPoints";
import type { Playback } from "./usePlayback";

interface TransportProps {
  course: Course;
  playback: Playback;
  /** What happened at this move. */
  caption: string;
  eyes: ComponentChildren;
  more: ComponentChildren;
  moves: ComponentChildren;
  /** Given once the game is over. */
  tryAnother?: ComponentChildren;
  /** Given while the game goes on. */
  onLive?: () => void;
}

/** The controls under a replay. */
export function Transport(props: TransportProps) {
  const { course, playback, caption, eyes, more, moves, tryAnother, onLive } = props;
  const { seq, isPlaying, seek, step } = playback;
  const speed = text.speed(playback.speed);
  return (
    <section class="transport" aria-label={text.controls}>
      <div class="transport-words">
        <WithSheet
          title={text.moves.title}
          opener={(open) => (
            <Tappable
              class="icon-button open-moves"
              title={text.moves.title}
              onClick={() => {
                playback.setPlaying(false);
                open();
              }}
            >
              <Icon name="list" />
              <span class="unseen">{text.moves.title}</span>
              <span class="counter">
                <b>{stageAt(course, seq)}</b>{" "}
                <span>{text.counter(moveAt(course, seq), movesIn(course))}</span>
              </span>
            </Tappable>
          )}
        >
          {moves}
        </WithSheet>
        <p class="caption grow">{caption}</p>
        {tryAnother}
        {onLive && (
          <Tappable class="button live" aria-label={text.returnToLive} onClick={onLive}>
            {text.live}
          </Tappable>
        )}
      </div>
      <Scrubber course={course} seq={seq} onSeek={seek} />
      <div class="transport-buttons">
        {eyes}
        <TurningPoints course={course} seq={seq} onSeek={seek} />
        <IconButton icon="stepBack" label={text.back} onClick={() => step(-1)} />
        <IconButton
          class="icon-button play"
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? text.pause : text.play}
          onClick={playback.toggle}
        />
        <IconButton icon="stepForward" label={text.forward} onClick={() => step(1)} />
        <Tappable
          class="icon-button speed"
          aria-label={text.changeSpeed(speed)}
          onClick={playback.changeSpeed}
        >
          {speed}
        </Tappable>
        {more}
      </div>
    </section>
  );
}
