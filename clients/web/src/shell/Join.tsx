import { useId, useState } from "preact/hooks";
import { Button } from "../kit/Button";
import { useDraft } from "../kit/drafts";
import { Choices } from "../kit/fields";
import { COLOURS, SeatMark, SeatName, type Colour } from "../kit/Seat";
import { ActionBar, Stage } from "../kit/Stage";
import { text } from "../kit/text";
import { isBlank, isolated } from "../kit/wording";
import type { TableView } from "../protocol/types";
import { Cover } from "./GameArt";
import { explain } from "./loading";
import { PageLink } from "./navigation";
import { Provenance } from "./Provenance";
import { pagePath } from "./routes";
import { claims, sitDown } from "./seats";

export function Join({ table, title }: { table: TableView; title: string }) {
  const [formId, nameId] = [useId(), useId()];
  const [lastTime] = useState(claims.value[0]);
  const [name, setName] = useDraft("join.name", 0, lastTime?.name ?? "");
  const [wish, setWish] = useDraft("join.colour", 0, lastTime?.colour);
  const [problem, setProblem] = useState<string>();

  const holder = (colour: Colour) => table.seats.find((seat) => seat.colour === colour);
  const free = COLOURS.filter((colour) => !holder(colour));
  const colour = free.find((colour) => colour === wish) ?? free[0] ?? "red";
  const whyTaken = (colour: Colour) => {
    const seat = holder(colour);
    return seat && text.join.taken(isolated(seat.name));
  };

  const submit = (event: Event) => {
    event.preventDefault();
    setProblem(isBlank(name) ? text.join.needsName : undefined);
    if (isBlank(name)) return;
    sitDown({ code: table.code, game: table.game, name: name.trim(), colour }).catch(
      (error: unknown) => setProblem(explain(error)),
    );
  };

  return (
    <Stage heading={title} scene="join">
      <form id={formId} class="page join stack" onSubmit={submit}>
        <Cover game={table.game} />
        <div>
          <h2>{text.join.title}</h2>
          {table.seats.length === 0 ? (
            <p class="soft">{text.join.first}</p>
          ) : (
            <ul class="company">
              <li class="soft">{text.join.seated}</li>
              {table.seats.map((seat) => (
                <li key={seat.player}>
                  <SeatName seat={seat} />
                </li>
              ))}
            </ul>
          )}
        </div>
        <Provenance table={table} />
        <div class="field">
          <label for={nameId}>{text.join.name}</label>
          <input
            id={nameId}
            dir="auto"
            value={name}
            autocomplete="nickname"
            autocapitalize="words"
            enterkeyhint="go"
            onInput={(event) => setName(event.currentTarget.value)}
          />
          {problem && (
            <p class="error" role="alert">
              {problem}
            </p>
          )}
        </div>
        <Choices
          label={text.join.colour}
          options={COLOURS}
          chosen={[colour]}
          blocked={whyTaken}
          onTap={setWish}
          show={(option) => (
            <>
              <SeatMark colour={option} />
              <span class="unseen">{text.colours[option]}</span>
            </>
          )}
        />
      </form>
      <ActionBar>
        <PageLink to={pagePath(table.code, "watch")} class="button quiet">
          {text.join.watch}
        </PageLink>
        <Button look="main" type="submit" form={formId}>
          {text.join.sit}
        </Button>
      </ActionBar>
    </Stage>
  );
}
