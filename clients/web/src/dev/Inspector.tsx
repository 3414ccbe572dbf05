import type { ScreenFault } from "./frames";
import type { Problem, Shown, Snapshot } from "./shapes.generated";
import { text } from "./text";

/** What no player sees: the whole state, and the steps that are yet to run. */
export function Inspector({ shown }: { shown: Shown | null }) {
  return (
    <>
      <section class="dev-steps" aria-label={text.steps.title} tabIndex={0}>
        <h2>{text.steps.title}</h2>
        {shown?.steps.length === 0 && <p class="soft">{text.steps.none}</p>}
        <Listing items={shown?.steps} />
        {Boolean(shown?.answers.length) && <h2>{text.steps.answers}</h2>}
        <Listing items={shown?.answers} />
      </section>
      <section class="dev-state" aria-label={text.state.title} tabIndex={0}>
        <h2>{text.state.title}</h2>
        {shown?.state.map(({ name, value, changed }) => (
          <details key={name} open>
            <summary>
              {name} {changed && <mark>{text.state.changed}</mark>}
            </summary>
            <Source code={value} />
          </details>
        ))}
      </section>
    </>
  );
}

/** A line that wraps hangs under its own start, so that the nesting stays plain. */
function Source({ code }: { code: string }) {
  return (
    <pre class="dev-source">
      {code.split("\n").map((line, place) => (
        <span key={place} style={{ paddingLeft: `${line.search(/\S/) + 2}ch` }}>
          {line.trimStart()}
        </span>
      ))}
    </pre>
  );
}

function Listing({ items = [] }: { items?: string[] }) {
  return (
    <>
      {items.map((item, place) => (
        <Source key={place} code={item} />
      ))}
    </>
  );
}

export function Problems({ now, fault }: { now: Snapshot; fault: ScreenFault | undefined }) {
  const unplayed = now.moves.length - now.held;
  return (
    <div class="dev-problems" role="alert">
      {now.problems.map((problem) => (
        <Report
          key={problem.during}
          {...problem}
          title={titleOf(problem)}
          kept={problem.during === "view" || problem.during === "bot" ? 0 : unplayed}
        />
      ))}
      {fault && <Report {...fault} title={text.problem.during.screen} kept={0} />}
    </div>
  );
}

function titleOf({ during, move, refused }: Problem): string {
  if (move === null) return text.problem.during[during];
  return refused ? text.problem.refused(move) : text.problem.raised(move);
}

function Report({ title, message, places, kept }: ScreenFault & { title: string; kept: number }) {
  return (
    <article>
      <h2>{title}</h2>
      <pre>{message}</pre>
      {places.map((place, depth) => (
        <p key={depth}>
          <b>{text.problem.place(place.file, place.line)}</b>{" "}
          <span class="soft">{place.function}</span> <code>{place.source}</code>
        </p>
      ))}
      {kept > 0 && <p class="soft">{text.problem.kept(kept)}</p>}
    </article>
  );
}
