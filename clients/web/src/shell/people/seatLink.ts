import { signal } from "@preact/signals";
import { withoutRoot } from "../../protocol/root";
import { parseRoute } from "../routing/routes";

const MARK = "#seat=";

/** A browser never sends the fragment, so the token reaches no server's or proxy's log. */
export const seatLink = (tableUrl: string, token: string) => tableUrl + MARK + token;

/** The seat whose link has been opened, until it is kept or refused. */
export const arriving = signal<{ code: string; token: string }>();

function readAddress(): void {
  if (!location.hash.startsWith(MARK)) return;
  const [route, token] = [
    parseRoute(withoutRoot(location.pathname)),
    // A chat app may have added a full stop or a bracket.
    location.hash.slice(MARK.length).replace(/[^\w-].*/, ""),
  ];
  history.replaceState(null, "", location.pathname);
  if (route.page === "table") arriving.value = { code: route.code, token };
}

readAddress();
addEventListener("hashchange", readAddress);
