import { useEffect, useRef, useState } from "preact/hooks";
import { backoff } from "../../protocol/backoff";
import { useSeat } from "../link/useSeat";
import { Arrival } from "../people/Arrival";
import { useSeatRequest } from "../people/seatRequests";
import { arriving } from "../people/seatLink";
import { askAgain, claimsAt, seatsAt, type Claim } from "../people/seats";
import { onNeed } from "../routing/onNeed";
import { Reached } from "./AtTable";
import { Visit } from "./Visit";

const SharedDevice = onNeed("sharing", () => import("../sharing/SharedDevice"));

/** Until it has a seat, a browser is a spectator. */
export function TablePage({ code, watch }: { code: string; watch: boolean }) {
  const seats = watch ? [] : seatsAt(code);
  const unanswered = watch ? undefined : claimsAt(code).find(({ token }) => !token);
  useClaimRecovery(unanswered);
  // When one of two leaves, the other's secrets still need their cover.
  const isShared = useRef(false);
  isShared.current = seats.length > (isShared.current ? 0 : 1);

  const link = arriving.value;
  if (link?.code === code) return <Arrival key={link.token} {...link} />;
  if (isShared.current) return <SharedDevice code={code} seats={seats} />;
  const token = seats[0]?.token;
  const wish = token || watch ? undefined : unanswered ? "asked" : "new";
  return <OwnDevice code={code} token={token} wish={wish} />;
}

function OwnDevice({
  code,
  token,
  wish,
}: {
  code: string;
  token?: string;
  wish?: "new" | "asked";
}) {
  const connection = useSeat(code, token);
  useSeatRequest(code, connection.view.value?.table);
  return (
    <Reached code={code} token={token} connection={connection}>
      {(table) => <Visit {...table} token={token} wish={wish} />}
    </Reached>
  );
}

/** Long enough for a request that is merely slow to be answered first. */
const RECOVERY_MS = 1500;

/** A claim without a token may have been granted and its reply lost, so ask again. */
function useClaimRecovery(claim: Claim | undefined): void {
  const [attempts, setAttempts] = useState(0);
  useEffect(() => {
    if (!claim) return;
    const ask = () => {
      setAttempts(attempts + 1);
      askAgain(claim).catch(() => undefined);
    };
    const timer = setTimeout(ask, RECOVERY_MS + backoff(attempts));
    return () => clearTimeout(timer);
  }, [claim, attempts]);
}
