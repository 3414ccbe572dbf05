import "@fontsource/alegreya/latin-500.css";
import "@fontsource/alegreya/latin-500-italic.css";
import "./styles/theme.css";
import "./styles/storybook.css";

import type { StorybookProps } from "../../kit/game";
import { isMuted, SeatName } from "../../kit/Seat";
import { isBlank } from "../../kit/wording";
import { arrivalIn } from "./arrivals";
import { Medallion } from "./art/Medallion";
import { Landscape } from "./art/Landscape";
import { elementsOf, readLore, type Faces, type Pack } from "./lore";
import { MythContext, readMyth, useMyth } from "./myth";
import { Paragraphs } from "./parts/Paragraphs";
import { World } from "./parts/World";
import { storybookText as words } from "./storybookText";
import { text } from "./text";
import type { ChapterView, PublicView } from "./view.generated";

const noMove = () => Promise.resolve(false);

/** The whole myth, from the first hut to the last word. */
export default function Storybook({ view, pack, faces }: StorybookProps<PublicView, Pack, Faces>) {
  const myth = readMyth(
    { view: { ...view, you: null }, pack, faces, news: [], act: noMove },
    readLore(pack),
  );
  const { table, game, lore, name } = myth;
  const eras = new Set(game.chronicle.map((chapter) => lore.event(chapter.event).era));
  return (
    <MythContext.Provider value={myth}>
      <div class="nw nw-colours nw-book">
        <div class="nw-leaves">
          <header class="nw-cover nw-night">
            <h1>{words.title}</h1>
            <p class="nw-small-caps">{words.subtitle}</p>
            <World night />
            <p>
              <i>{words.toldBy(table.seats.map((_, seat) => name(seat)))}</i>
            </p>
          </header>
          {[...eras].map((era) => (
            <Era key={era} era={era} />
          ))}
          <section class="nw-leaf">
            <h2>{text.theEnd}</h2>
            {game.ending === null ? (
              <Lacuna>{words.noEnding}</Lacuna>
            ) : (
              <Account told={game.ending} teller={endingTeller(game)} />
            )}
          </section>
          <Tellers />
          <footer class="nw-leaf nw-colophon">
            {words.colophon} {words.fingerprint} <code translate={false}>{table.fingerprint}</code>
          </footer>
        </div>
      </div>
    </MythContext.Provider>
  );
}

/** The view does not say which of several winners had the last word. */
const endingTeller = ({ winners }: PublicView) => (winners.length === 1 ? winners[0] : undefined);

function Era({ era }: { era: number }) {
  const { game, lore } = useMyth();
  const soFar = game.chronicle.filter((chapter) => lore.event(chapter.event).era <= era);
  const gods = new Set(soFar.flatMap(({ god }) => (god ? lore.god(god).emblem : [])));
  return (
    <section class="nw-leaf nw-era">
      <h2>{text.eraName(era)}</h2>
      <Landscape
        era={era}
        history={soFar.map((chapter) => elementsOf(lore.powerOf(chapter)))}
        emblems={[...gods]}
      />
      {soFar
        .filter((chapter) => lore.event(chapter.event).era === era)
        .map((chapter) => (
          <Chapter key={chapter.event} chapter={chapter} />
        ))}
    </section>
  );
}

function Chapter({ chapter }: { chapter: ChapterView }) {
  const { game, lore, titleOf } = useMyth();
  const { story, embellishment } = chapter;
  const power = lore.powerOf(chapter);
  const changes = chapter.apex ? lore.apex(chapter.apex).changes : [];
  return (
    <article class="nw-chapter">
      <h3 lang={lore.language}>{lore.event(chapter.event).title}</h3>
      <p class="nw-opening" lang={lore.language}>
        {lore.split(chapter.passage, story.words).map((part) => {
          if (typeof part === "string") return part;
          const word = lore.word(story.words[part] ?? "");
          return (
            <b key={part} class={`nw-${word.element}`}>
              {word.text}
            </b>
          );
        })}
      </p>
      {story.teller === null ? (
        <Lacuna>{words.untold}</Lacuna>
      ) : (
        <Account told={story.text} teller={story.teller} />
      )}
      <div class="nw-risen">
        <Medallion power={power} lit />
        <div>
          <p class="nw-small-caps">
            <b>{power.name}</b>, {titleOf(power)}
          </p>
          <p>{arrivalIn(lore, game.chronicle, game.chronicle.indexOf(chapter))}</p>
        </div>
      </div>
      {changes
        .filter(({ id }) => chapter.changes.includes(id))
        .map((change) => (
          <p key={change.id} class="nw-ever-since">
            {change.text}
          </p>
        ))}
      {!isBlank(embellishment) && <Account told={embellishment} />}
    </article>
  );
}

/** A player's own words. */
function Account({ told, teller }: { told: string | null; teller?: number }) {
  const { game, name, table } = useMyth();
  const who = teller === undefined ? undefined : name(teller);
  if (told && isMuted(table, teller)) return <Lacuna>{text.story.muted}</Lacuna>;
  if (isBlank(told)) {
    const excuse = game.spoken ? text.story.aloud : text.story.silent;
    return <Lacuna>{who ? (game.spoken ? words.aloud : words.silent)(who) : excuse}</Lacuna>;
  }
  return (
    <figure class="nw-account">
      <blockquote>
        <Paragraphs written={told ?? ""} />
      </blockquote>
      {who && <figcaption class="nw-small-caps">{words.teller(who)}</figcaption>}
    </figure>
  );
}

/** Says why there are no words to read. */
function Lacuna({ children }: { children: string }) {
  return (
    <p class="nw-account soft">
      <i>{children}</i>
    </p>
  );
}

function Tellers() {
  const { game, table, lore } = useMyth();
  return (
    <section class="nw-leaf nw-tellers">
      <h2>{words.tellers}</h2>
      {game.standings.map(({ agenda: id, met }, seat) => {
        const agenda = lore.agenda(id);
        return (
          <div key={seat}>
            <h3>
              <SeatName seat={table.seats[seat]} />{" "}
              {game.winners.includes(seat) && <span class="nw-small-caps">{words.prevailed}</span>}
            </h3>
            <p>
              <i>{agenda.name}.</i> {agenda.text}
            </p>
            <ul>
              {agenda.gods.map(lore.god).map((god) => (
                <li key={god.id}>
                  <Medallion power={god} lit={met.includes(god.id)} />
                  {god.name}
                  <small class="soft">{met.includes(god.id) ? words.rose : words.unrisen}</small>
                </li>
              ))}
            </ul>
          </div>
        );
      })}
    </section>
  );
}
