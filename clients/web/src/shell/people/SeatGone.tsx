import { useEffect, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { Stage } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { fetchLostSeat, Refused, takeSeatBack } from "../../protocol/http";
import type { LostSeatReply } from "../../protocol/messages.generated";
import { explain } from "../loading";
import { knownProfiles } from "../profile/profiles";
import { IconLink } from "../routing/navigation";
import { pagePath } from "../routing/routes";
import { HomeLink, Loading, Trouble } from "../routing/Trouble";
import { forgetSeat, isOwned, seatsAt } from "./seats";
import { text } from "./text";
import { useAttempts } from "./useAttempts";

const words = text.gone;

/** Tells a device what became of its seat, even if it was offline then, and what it can do. */
export default function SeatGone({ code, token }: { code: string; token: string }) {
  const [lost, setLost] = useState<LostSeatReply | "unknown">();
  const [failure, setFailure] = useState<unknown>();
  useAttempts(token, async () => {
    try {
      setLost(await fetchLostSeat(code, token));
    } catch (error) {
      setFailure(error);
      if (!(error instanceof Refused)) throw error;
      await knownProfiles(true);
      setLost("unknown");
    }
  });
  useEffect(() => {
    if (typeof lost !== "object" || lost.barred_seconds === 0) return;
    const lift = () => setLost({ ...lost, barred_seconds: 0 });
    const timer = setTimeout(lift, 1000 * lost.barred_seconds);
    return () => clearTimeout(timer);
  }, [lost]);

  const forget = () => forgetSeat(code, token);
  if (!lost) return <Loading error={failure} />;
  const seat = seatsAt(code).find((each) => each.token === token);
  if (lost === "unknown" && seat?.profile && !isOwned(seat))
    return <Trouble title={words.signedOut} message={words.signedOutHelp} onRejoin={forget} />;
  if (lost === "unknown")
    return <Trouble title={words.unknown} message={words.unknownHelp} onRejoin={forget} />;
  const title = words.titles[lost.kind];
  const isBarred = lost.barred_seconds > 0;
  if (!lost.can_take_back && !isBarred)
    return <Trouble title={title} message={lost.text} onRejoin={forget} />;

  const takeBack = () =>
    takeSeatBack(code, token).then(
      () => location.reload(),
      (error: unknown) => toast(explain(error)),
    );
  return (
    <Stage heading={shared.product}>
      <div class="page stack">
        <div class="panel stack" role="alert">
          <h2>{title}</h2>
          <p>{lost.text}</p>
          <p>{isBarred ? words.barred : words.canTakeBack}</p>
        </div>
        {isBarred ? (
          <IconLink icon="eye" to={pagePath(code, "watch")}>
            {shared.join.watch}
          </IconLink>
        ) : (
          <>
            <Button look="main" onClick={takeBack}>
              {text.takeBack}
            </Button>
            <Button onClick={forget}>{words.giveUp}</Button>
          </>
        )}
        <HomeLink />
      </div>
    </Stage>
  );
}
