import { useState } from "preact/hooks";
import { viewerAt } from "../people/seats";
import { navigate } from "../routing/navigation";
import { tablePath } from "../routing/routes";
import { Trouble } from "../routing/Trouble";
import { AtTable } from "../table/AtTable";
import { readAddress } from "./address";
import Replay from "./Replay";
import { text } from "./text";

const remember = (query: string) => history.replaceState(history.state, "", query);

export default function ReplayPage({ code }: { code: string }) {
  const [from] = useState(() => readAddress(location.search));
  const token = viewerAt(code)?.token;
  const leave = () => navigate(tablePath(code));
  return (
    <AtTable code={code} token={token} page={text.title}>
      {({ view, connection }) =>
        view.table.status === "lobby" ? (
          <Trouble title={text.notBegun} message={text.notBegunHelp} onRejoin={leave} />
        ) : (
          <Replay
            view={view}
            seq={connection.seq.value}
            token={token}
            from={from}
            onRest={remember}
            onLeave={leave}
          />
        )
      }
    </AtTable>
  );
}
