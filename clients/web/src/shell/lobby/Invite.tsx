import { useRef } from "preact/hooks";
import { Button, IconButton } from "../../kit/Button";
import { text } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { fetchInvite, inviteQrPath } from "../../protocol/http";
import { text as audience } from "../audience/text";
import { useLoaded } from "../loading";
import { isWatchId } from "../routing/codes";

/** The table's address as a phone on this network can reach it. */
export const useInviteUrl = (code: string) => useLoaded("invite", code, fetchInvite).value?.url;

export function copyLink(link: Element | null, done: string = text.lobby.copied): void {
  if (link) getSelection()?.selectAllChildren(link);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- plain http has no other way
  toast(document.execCommand("copy") ? done : text.lobby.copyByHand);
}

/** The ways to pass on a table's link or, given a watch id, its watch link. */
export function Invite({ code }: { code: string }) {
  const url = useInviteUrl(code);
  const link = useRef<HTMLParagraphElement>(null);
  const isForWatching = isWatchId(code);
  const canShare = "share" in navigator;
  const blocked = !url && text.loading;
  const copy = () => copyLink(link.current);
  // Only the link is shared: an app may join a message to it, and its preview names the game.
  const share = () =>
    navigator.share({ url }).catch((error: unknown) => {
      const isCancelled = error instanceof DOMException && error.name === "AbortError";
      if (!isCancelled) copy();
    });
  return (
    <section class="invite panel" aria-label={text.lobby.invite}>
      <img src={inviteQrPath(code)} alt={text.lobby.qr} />
      <div class="stack">
        <small class="soft">{isForWatching ? audience.link.scan : text.lobby.scan}</small>
        {!isForWatching && (
          <p class="code" translate={false}>
            {code}
          </p>
        )}
        <div class="row">
          {canShare ? (
            <>
              <Button icon="share" blocked={blocked} onClick={share}>
                {text.lobby.share}
              </Button>
              <IconButton icon="copy" label={text.lobby.copy} blocked={blocked} onClick={copy} />
            </>
          ) : (
            <Button icon="copy" blocked={blocked} onClick={copy}>
              {text.lobby.copy}
            </Button>
          )}
        </div>
      </div>
      <p ref={link} class="link soft" translate={false}>
        {url}
      </p>
    </section>
  );
}
