import "./storybook.css";

import { useRef, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { toast, Toasts } from "../../kit/Toast";
import { hasStorybook, loadStorybook } from "../gameModules";
import { explain, useContent, useLoaded } from "../loading";
import { viewerAt } from "../people/seats";
import { BackLink, navigate } from "../routing/navigation";
import { tablePath } from "../routing/routes";
import { Loading, Trouble } from "../routing/Trouble";
import { AtTable, type Table } from "../table/AtTable";
import { isAbandoned } from "../table/controls";
import { download, standalone } from "./standalone";
import { text } from "./text";

export default function StorybookPage({ code }: { code: string }) {
  return (
    <AtTable code={code} token={viewerAt(code)?.token} page={text.title}>
      {(table) => {
        const { game, status } = table.view.table;
        const whyNot = isAbandoned(table.view.table)
          ? text.abandoned
          : status !== "finished" && text.notOver;
        const message = hasStorybook(game) ? whyNot : text.notThisGame;
        if (!message) return <Reader {...table} />;
        return (
          <Trouble title={text.none} message={message} onRejoin={() => navigate(tablePath(code))} />
        );
      }}
    </AtTable>
  );
}

/** An ordinary scrolling page and not a stage, so that all of it prints. */
function Reader({ view, title }: Table) {
  const { code, game } = view.table;
  const book = useLoaded("storybook", game, loadStorybook);
  const { content, error } = useContent(view.table);
  const pages = useRef<HTMLElement>(null);
  const [isSaving, setSaving] = useState(false);
  const save = async () => {
    setSaving(true);
    try {
      const html = pages.current && (await standalone(pages.current, title));
      if (html) download(`${game}-${code}.html`, new Blob([html], { type: "text/html" }));
    } catch (failure) {
      toast(explain(failure));
    }
    setSaving(false);
  };
  if (!book.value || !content) return <Loading error={error ?? book.error} />;
  return (
    <>
      <main ref={pages}>
        <book.value.default view={{ ...view, you: null }} {...content} />
      </main>
      <footer class="reader-bar">
        <Toasts />
        <div class="action-bar">
          <BackLink code={code} />
          <div class="actions">
            <Button icon="print" onClick={() => print()}>
              {text.print}
            </Button>
            <Button look="main" icon="download" blocked={isSaving && text.saving} onClick={save}>
              {text.save}
            </Button>
          </div>
        </div>
      </footer>
    </>
  );
}
