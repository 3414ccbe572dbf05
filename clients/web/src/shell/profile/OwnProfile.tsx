import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { LOCALE } from "../../kit/language";
import { Confirm, Sheet } from "../../kit/Sheet";
import { text as shared } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { dated, isolated } from "../../kit/wording";
import { Refused } from "../../protocol/http";
import type { DeviceInfo, DeviceLinkReply, ProfileReply } from "../../protocol/messages.generated";
import * as routes from "../../protocol/profiles";
import { explain, whyWaiting } from "../loading";
import { copyLink } from "../lobby/Invite";
import { NameField } from "../lobby/SeatForm";
import { forgetSeatsOf } from "../people/seats";
import { dropProfile, keepProfile } from "./profiles";
import { hasWayBack } from "./reminder";
import { text } from "./text";

/** Often enough to see a new device appear while its link is on the screen. */
const REFRESH_MS = 3000;

const attempt = (work: () => Promise<unknown>) => () =>
  work().catch((error: unknown) => toast(explain(error)));

/** Two phones of one make, added on one day, differ in nothing else. */
const timed = (at: number) =>
  new Date(at).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "short" });

function leave(id: string): void {
  forgetSeatsOf(id);
  dropProfile(id);
}

export function OwnProfile({ id }: { id: string }) {
  const [profile, setProfile] = useState<ProfileReply>();
  const [failure, setFailure] = useState<unknown>();
  useEffect(() => {
    const refresh = () => {
      if (document.hidden) return;
      routes.fetchProfile(id).then(setProfile, (error: unknown) => {
        if (error instanceof Refused && error.code === "bad_token") dropProfile(id);
        setFailure(error);
      });
    };
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, [id]);
  const hasSpare = (profile?.devices.length ?? 0) > 1;
  useEffect(() => {
    if (hasSpare) hasWayBack(id).write(true);
  }, [id, hasSpare]);
  if (!profile) return <p class="soft">{whyWaiting(failure)}</p>;

  const signOut = (device: DeviceInfo) =>
    attempt(async () => {
      setProfile(await routes.signOut(id, device.id));
      if (device.current) leave(id);
    });
  const erase = attempt(async () => {
    await routes.deleteProfile(id);
    leave(id);
    toast(text.erase.done);
  });
  return (
    <>
      <Rename profile={profile} onRenamed={setProfile} />
      <section class="panel stack">
        <h2>{text.devices.title}</h2>
        <ul class="stack" aria-label={text.devices.title}>
          {profile.devices.map((device) => (
            <Device
              key={device.id}
              device={device}
              isLast={profile.devices.length === 1}
              onSignOut={signOut(device)}
            />
          ))}
        </ul>
        {/* A new key closes the sheet when its link has been used. */}
        <AddDevice key={profile.devices.map((device) => device.id).join()} id={id} />
      </section>
      <Phrase id={id} />
      <ConfirmButton
        icon="bin"
        label={text.erase.open}
        title={text.erase.title(isolated(profile.name))}
        confirm={text.erase.confirm}
        onConfirm={erase}
      >
        {text.erase.warning}
      </ConfirmButton>
    </>
  );
}

interface RenameProps {
  profile: ProfileReply;
  onRenamed: (profile: ProfileReply) => void;
}

function Rename({ profile, onRenamed }: RenameProps) {
  const [name, setName] = useState(profile.name);
  const [problem, setProblem] = useState<string>();
  const submit = async (event: Event) => {
    event.preventDefault();
    try {
      const renamed = await routes.renameProfile(profile.id, name);
      keepProfile(renamed);
      onRenamed(renamed);
      setName(renamed.name);
      setProblem(undefined);
      toast(text.renamed);
    } catch (error) {
      setProblem(explain(error));
    }
  };
  return (
    <form class="stack" onSubmit={(event) => void submit(event)}>
      <NameField label={text.name} value={name} problem={problem} onChange={setName} />
      {name !== profile.name && (
        <Button look="main" type="submit">
          {text.rename}
        </Button>
      )}
    </form>
  );
}

interface DeviceProps {
  device: DeviceInfo;
  isLast: boolean;
  onSignOut: () => unknown;
}

function Device({ device: { label, added, seen, current }, isLast, onSignOut }: DeviceProps) {
  const [isAsking, setAsking] = useState(false);
  const words = text.devices;
  const called = current ? words.current : isolated(label || words.unnamed);
  return (
    <li class="device row">
      <span class="grow">
        <b dir="auto">{label || words.unnamed}</b>{" "}
        {current && <span class="tag">{words.current}</span>}
        <small class="soft">{words.added(timed(added))}</small>
        <small class="soft">{words.seen(dated(seen))}</small>
      </span>
      <Button aria-label={words.signOutOf(called)} onClick={() => setAsking(true)}>
        {words.signOut}
      </Button>
      {isAsking && (
        <Confirm
          title={words.signOutTitle(called)}
          confirm={words.signOutConfirm}
          onConfirm={onSignOut}
          onClose={() => setAsking(false)}
        >
          <p>{isLast ? words.lastWarning : words.signOutWarning}</p>
        </Confirm>
      )}
    </li>
  );
}

function AddDevice({ id }: { id: string }) {
  const [link, setLink] = useState<DeviceLinkReply>();
  const address = useRef<HTMLParagraphElement>(null);
  const make = attempt(async () => setLink(await routes.makeDeviceLink(id)));
  const copy = (
    <Button icon="copy" onClick={() => copyLink(address.current)}>
      {shared.lobby.copy}
    </Button>
  );
  return (
    <>
      <Button look="main" icon="phone" onClick={make}>
        {text.link.open}
      </Button>
      {link && (
        <Sheet title={text.link.open} actions={copy} onClose={() => setLink(undefined)}>
          <p>{text.link.scan}</p>
          <div class="seat-code">
            <img src={link.qr} alt={text.link.qr} />
          </div>
          <p>
            <b>{text.link.warning(Math.round(link.seconds / 60))}</b>
          </p>
          <p ref={address} class="seat-link soft">
            {link.url}
          </p>
        </Sheet>
      )}
    </>
  );
}

function Phrase({ id }: { id: string }) {
  const [phrase, setPhrase] = useState<string>();
  const list = useRef<HTMLOListElement>(null);
  const words = text.phrase;
  const make = attempt(async () => {
    setPhrase((await routes.makePhrase(id)).recovery);
    hasWayBack(id).write(true);
  });
  const copy = (
    <Button icon="copy" onClick={() => copyLink(list.current, words.copied)}>
      {words.copy}
    </Button>
  );
  return (
    <section class="panel stack">
      <h2>{words.title}</h2>
      <p class="soft">{words.help}</p>
      <ConfirmButton
        icon="lock"
        label={words.open}
        title={words.confirmTitle}
        confirm={words.confirm}
        onConfirm={make}
      >
        {words.confirmHelp}
      </ConfirmButton>
      {phrase && (
        <Sheet title={words.title} actions={copy} onClose={() => setPhrase(undefined)}>
          <p>{words.keep}</p>
          <ol ref={list} class="phrase" lang="en" translate={false}>
            {phrase.split(" ").map((word, place) => (
              <li key={place}>{word}</li>
            ))}
          </ol>
          <p>
            <b>{words.warning}</b>
          </p>
        </Sheet>
      )}
    </section>
  );
}
