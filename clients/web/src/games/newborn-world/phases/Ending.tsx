import { Button } from "../../../kit/Button";
import { useDraft } from "../../../kit/drafts";
import { TextArea } from "../../../kit/fields";
import { SeatName } from "../../../kit/Seat";
import { WithSheet } from "../../../kit/Sheet";
import { ActionBar, MainAction, Status } from "../../../kit/Stage";
import type { Offer } from "../../../protocol/types";
import { Medallion } from "../art/Medallion";
import { useMyth } from "../myth";
import { Hero } from "../parts/Hero";
import { PowerButton } from "../parts/Power";
import { LastWords } from "../parts/Story";
import { Chronicle } from "../sheets/Chronicle";
import { text } from "../text";
import { useWriting } from "../useWriting";
import { whyWon } from "../verdict";

/** The reveal of agendas, and then the winner's last word. */
export function Ending() {
  const { game, offer, name, awaited } = useMyth();
  const end = offer("end");
  const [isWriting, setWriting] = useDraft("writing-ending", game.number, false);
  const verdict = text.ending.verdict(game.winners.map(name));
  const waiting =
    game.phase === "over" ? text.ending.over(verdict) : text.ending.waiting(awaited[0] ?? "");
  return (
    <Hero
      proclamation={
        <>
          <h2>{verdict}</h2>
          <Reasons />
        </>
      }
    >
      <Status mine={!!end}>{end ? text.ending.status : waiting}</Status>
      {end && isWriting && <LastWord offer={end} />}
      <LastWords />
      <Standings />
      {end && !isWriting && (
        <ActionBar>
          <MainAction move={{ type: "end" }} onClick={() => setWriting(true)}>
            {text.ending.write}
          </MainAction>
        </ActionBar>
      )}
      {!end && (
        <WithSheet
          title={text.chronicle.title}
          opener={(open) => (
            <ActionBar>
              <Button icon="book" onClick={open}>
                {text.ending.read}
              </Button>
            </ActionBar>
          )}
        >
          <Chronicle />
        </WithSheet>
      )}
    </Hero>
  );
}

function Reasons() {
  const { game, lore, name } = useMyth();
  return <p>{whyWon(game, lore, name)}</p>;
}

function Standings() {
  const { game, table, lore } = useMyth();
  const ranked = game.standings
    .map((standing, seat) => ({ ...standing, seat, hasWon: game.winners.includes(seat) }))
    .sort((a, b) => Number(b.hasWon) - Number(a.hasWon) || b.met.length - a.met.length);
  return (
    <ol class="nw-list nw-standings hide-while-typing" aria-label={text.ending.agendas}>
      {ranked.map(({ seat, met, hasWon, agenda: id }, place) => {
        const agenda = lore.agenda(id);
        return (
          <li
            key={seat}
            class={hasWon ? "won" : undefined}
            style={{ "--place": ranked.length - place }}
          >
            <div class="grow">
              <SeatName seat={table.seats[seat]} />
              <small class="soft">{agenda.name}</small>
              <small>
                <b>{text.ending.score(met.length, agenda.gods.length)}</b>{" "}
                {hasWon && <span class="nw-tag">{text.ending.winner}</span>}
              </small>
            </div>
            {agenda.gods.map(lore.god).map((god) => (
              <PowerButton key={god.id} power={god} look={met.includes(god.id) ? "met" : "unmet"}>
                <Medallion power={god} lit={met.includes(god.id)} />
                <small>{god.name}</small>
                {met.includes(god.id) && <span class="unseen">{text.power.risen}</span>}
              </PowerButton>
            ))}
          </li>
        );
      })}
    </ol>
  );
}

function LastWord({ offer }: { offer: Offer }) {
  const { game, act } = useMyth();
  const { written, problem, field } = useWriting("ending", offer.choose.story);
  return (
    <>
      <TextArea
        label={game.spoken ? text.ending.spokenQuestion : text.ending.question}
        autoFocus
        {...field}
      />
      <ActionBar>
        <MainAction
          blocked={problem}
          move={{ type: "end" }}
          onClick={() => act(offer, { story: written })}
        >
          {text.ending.send}
        </MainAction>
      </ActionBar>
    </>
  );
}
