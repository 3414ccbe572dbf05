import { useState } from "preact/hooks";
import { text as shared } from "../../kit/text";
import { Refused } from "../../protocol/http";
import { Loading, Trouble } from "../routing/Trouble";
import { arriving } from "./seatLink";
import { inheritedSeat, keepClaim } from "./seats";
import { text } from "./text";
import { useAttempts } from "./useAttempts";

/** Anything else could not be sent as a header. */
const TOKEN = /^[!-~]+$/;
const DEAD = { title: text.link.dead, message: text.link.deadHelp };

/** Checks a seat link before keeping it, so that a bad one costs this device no seat. */
export function Arrival({ code, token }: { code: string; token: string }) {
  const [problem, setProblem] = useState(TOKEN.test(token) ? undefined : DEAD);
  const [failure, setFailure] = useState<unknown>();
  const goOn = () => (arriving.value = undefined);
  useAttempts(!problem && token, async () => {
    try {
      keepClaim({ profile: null, ...(await inheritedSeat(code, token)) });
      goOn();
    } catch (error) {
      setFailure(error);
      if (!(error instanceof Refused)) throw error;
      const { code: why, message } = error;
      setProblem(why === "unknown_table" ? { title: shared.trouble.title, message } : DEAD);
    }
  });
  return problem ? <Trouble {...problem} onRejoin={goOn} /> : <Loading error={failure} />;
}
