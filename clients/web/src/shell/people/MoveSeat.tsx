import { useRef } from "preact/hooks";
import { Button } from "../../kit/Button";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { WithSheet } from "../../kit/Sheet";
import { text as shared } from "../../kit/text";
import { useLoaded } from "../loading";
import { copyLink, useInviteUrl } from "../lobby/Invite";
import { IconLink, navigate } from "../routing/navigation";
import { seatLink } from "./seatLink";
import { forgetSeat, isOwned, seatsAt, viewerAt } from "./seats";
import { text } from "./text";

const words = text.link;
const loadEncoder = () => import("uqr");

export function MoveSeat({ code }: { code: string }) {
  const token = viewerAt(code)?.token;
  if (!token) return null;
  const opener = (open: () => void) => (
    <Button icon="phone" onClick={open}>
      {words.open}
    </Button>
  );
  return (
    <WithSheet title={words.open} opener={opener}>
      <SeatCode code={code} token={token} />
    </WithSheet>
  );
}

/** The QR code is drawn here, because asking the server for it would put the token in a URL. */
function SeatCode({ code, token }: { code: string; token: string }) {
  const tableUrl = useInviteUrl(code);
  const { value: encoder, error } = useLoaded("page", "qr", loadEncoder);
  const link = useRef<HTMLParagraphElement>(null);
  const url = tableUrl && seatLink(tableUrl, token);
  const picture = url && encoder?.renderSVG(url, { border: 4 });
  const forget = () => {
    if (seatsAt(code).length === 1) navigate("/");
    forgetSeat(code, token);
  };
  return (
    <>
      <p>{words.scan}</p>
      <div class="seat-code">
        {picture ? (
          <img src={`data:image/svg+xml,${encodeURIComponent(picture)}`} alt={words.qr} />
        ) : (
          <p class="soft">{error ? shared.trouble.notLoaded : shared.loading}</p>
        )}
      </div>
      <p ref={link} class="seat-link soft" translate={false}>
        {url}
      </p>
      <p>
        <b>{words.warning}</b>
      </p>
      <div class="choices">
        <Button icon="copy" blocked={!url && shared.loading} onClick={() => copyLink(link.current)}>
          {shared.lobby.copy}
        </Button>
        {seatsAt(code).some((seat) => seat.token === token && isOwned(seat)) ? (
          <IconLink icon="person" to="/profile">
            {words.everything}
          </IconLink>
        ) : (
          <ConfirmButton
            icon="close"
            label={words.forget}
            title={words.forgetTitle}
            confirm={words.forgetConfirm}
            onConfirm={forget}
          >
            {words.forgetWarning}
          </ConfirmButton>
        )}
      </div>
    </>
  );
}
