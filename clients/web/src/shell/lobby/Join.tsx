import { useId, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { LanguageChoice } from "../../kit/LanguageChoice";
import { SeatName } from "../../kit/Seat";
import { ActionBar, Stage } from "../../kit/Stage";
import { text } from "../../kit/text";
import type { TableView } from "../../protocol/types";
import { ClubNote } from "../clubs/ClubNote";
import { usualSeat } from "../people/seats";
import { Cover } from "../play/GameArt";
import { SignInLink } from "../profile/SignInLink";
import { PageLink } from "../routing/navigation";
import { pagePath } from "../routing/routes";
import { Provenance } from "../table/Provenance";
import { SeatForm } from "./SeatForm";

export function Join({ table, title }: { table: TableView; title: string }) {
  const formId = useId();
  const [lastTime] = useState(usualSeat);
  return (
    <Stage heading={title} scene="join">
      <div class="page join stack">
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
        <SeatForm id={formId} table={table} labels={text.join} like={lastTime} />
        <ClubNote code={table.code} />
        <SignInLink />
        <LanguageChoice />
      </div>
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
