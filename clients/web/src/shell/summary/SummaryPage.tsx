import "./summary.css";
import "./review/review.css";

import { Button } from "../../kit/Button";
import { ActionBar, ChromeContext, Stage } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { hasStorybook } from "../gameModules";
import { Handovers } from "../people/Handovers";
import { seatsAt, viewerAt } from "../people/seats";
import { Cover } from "../play/GameArt";
import { useCourse } from "../replay/course";
import { BackLink, IconLink, navigate } from "../routing/navigation";
import { pagePath, tablePath } from "../routing/routes";
import { HomeLink, Trouble } from "../routing/Trouble";
import { AtTable, type Table } from "../table/AtTable";
import { isAbandoned } from "../table/controls";
import { DeleteTable } from "../table/DeleteTable";
import { Provenance } from "../table/Provenance";
import { HowItWent } from "./HowItWent";
import { sharePicture } from "./picture";
import { Proof } from "./Proof";
import { chanceSeries } from "./review/chances";
import { Moments } from "./review/Moments";
import { useReview } from "./review/useReview";
import { Scores } from "./Scores";
import { Standings } from "./Standings";
import { useStory } from "./story";
import { text } from "./text";

export default function SummaryPage({ code }: { code: string }) {
  const leave = () => navigate(tablePath(code));
  return (
    <AtTable code={code} token={(viewerAt(code) ?? seatsAt(code)[0])?.token} page={text.title}>
      {(table) =>
        table.view.table.status === "finished" ? (
          <ChromeContext.Provider value={{ menu: <BackLink code={code} /> }}>
            <Summary {...table} />
          </ChromeContext.Provider>
        ) : (
          <Trouble title={text.notOver} message={text.notOverHelp} onRejoin={leave} />
        )
      }
    </AtTable>
  );
}

function Summary({ view, connection, title }: Table) {
  const { table } = view;
  const course = useCourse(table, connection.seq.value);
  const story = useStory(view, title, course);
  const reviewed = useReview(table.code);
  const share = () =>
    sharePicture({
      table,
      story,
      course,
      chances: chanceSeries(reviewed.review, table.standings),
    }).catch(() => toast(text.picture.failed));
  return (
    <Stage
      heading={text.title}
      scene="summary"
      tools={
        <Button look="quiet" icon="share" onClick={share}>
          {text.picture.share}
        </Button>
      }
    >
      <div class="page wide summary">
        <div class="stack">
          <section class="stack summary-verdict">
            <Cover game={table.game} />
            <div>
              <h2>{story.verdict}</h2>
              {story.why && <p>{story.why}</p>}
              <p class="soft">{story.occasion}</p>
            </div>
            <Standings table={table} />
          </section>
          <Provenance table={table} />
          <Scores story={story} />
          {course && <HowItWent table={table} course={course} review={reviewed.review} />}
        </div>
        <div class="stack">
          {course && <Moments {...reviewed} table={table} course={course} />}
          <Handovers table={table} />
          <Proof table={table} />
          <HomeLink />
          <DeleteTable code={table.code} view={view} />
        </div>
      </div>
      <ActionBar>
        {hasStorybook(table.game) && !isAbandoned(table) && (
          <IconLink icon="book" to={pagePath(table.code, "storybook")}>
            {shared.after.storybook}
          </IconLink>
        )}
        <IconLink icon="play" look="main" to={pagePath(table.code, "replay")}>
          {shared.after.replay}
        </IconLink>
      </ActionBar>
    </Stage>
  );
}
