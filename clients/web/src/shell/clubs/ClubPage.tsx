import "./clubs.css";

import { useEffect, useMemo, useState } from "preact/hooks";
import { IconButton, Tappable } from "../../kit/Button";
import { ActionBar, Stage } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { Refused } from "../../protocol/http";
import { explain } from "../loading";
import { useAttempts } from "../people/useAttempts";
import { knownProfiles } from "../profile/profiles";
import { IconLink, navigate } from "../routing/navigation";
import { clubPath } from "../routing/routes";
import { Loading } from "../routing/Trouble";
import { useTitle } from "../routing/useTitle";
import { clubApi, type ClubProps } from "./api";
import { Closed, Invited, StartClub } from "./Arrival";
import { Games, SetTable } from "./Games";
import { Invite, Members } from "./Members";
import { Standings } from "./Standings";
import { text } from "./text";
import { usePolled } from "./usePolled";
import { clubsOf } from "./YourClubs";

const REFRESH_MS = 4000;
const TABS = ["games", "standings", "members"] as const;

/** A chat app may have added a full stop or a bracket. */
const secretInAddress = () => /^#join=([\w-]{0,43})/.exec(location.hash)?.[1];

interface Visitor {
  /** Which of this browser's people is a member. */
  member?: string;
  error?: unknown;
}

export default function ClubPage({ id }: { id: string }) {
  const [secret, setSecret] = useState(secretInAddress);
  const [visitor, setVisitor] = useState<Visitor>();
  useEffect(() => {
    const read = () => setSecret(secretInAddress);
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  const enter = () => {
    navigate(clubPath(id), "replace");
    setVisitor(undefined);
    setSecret(undefined);
  };
  useAttempts(`visitor ${secret ?? ""}`, async () => {
    try {
      const ids = (await knownProfiles()).map((profile) => profile.id);
      const member = (await clubsOf(ids)).find((club) => club.id === id)?.profile;
      // On a shared phone, the link may be for another of its people.
      if (secret !== undefined && member && ids.length === 1) enter();
      else setVisitor({ member });
    } catch (error) {
      setVisitor({ error });
      throw error;
    }
  });
  if (!visitor || visitor.error) return <Loading error={visitor?.error} />;
  if (id === "new") return <StartClub />;
  if (secret !== undefined) return <Invited invitation={`${id}.${secret}`} onJoined={enter} />;
  return visitor.member ? <Club profile={visitor.member} id={id} /> : <Outside />;
}

function Outside() {
  return (
    <Closed {...text.outside}>
      <IconLink to="/profile" icon="person">
        {text.outside.profile}
      </IconLink>
    </Closed>
  );
}

function Club({ profile, id }: { profile: string; id: string }) {
  const api = useMemo(() => clubApi(profile, id), [profile, id]);
  const [changes, setChanges] = useState(0);
  const [tab, setTab] = useState<(typeof TABS)[number]>("games");
  const { value, error } = usePolled(String(changes), REFRESH_MS, () =>
    Promise.all([api.club(), api.tables()]),
  );
  useTitle(value?.[0].name);
  if (error instanceof Refused) return <Outside />;
  if (!value) return <Loading error={error} />;

  const [club, tables] = value;
  const props: ClubProps = {
    club,
    api,
    isOrganiser: club.members.some((member) => member.id === club.you && member.organiser),
    // A table that is no longer open has probably given a result.
    version: [changes, club.members.length, ...tables.map(({ code }) => code)].join(),
    change: (work) =>
      work().then(
        () => setChanges((count) => count + 1),
        (failure: unknown) => toast(explain(failure)),
      ),
  };
  const home = <IconButton icon="home" label={shared.menu.home} onClick={() => navigate("/")} />;
  return (
    <Stage heading={<bdi>{club.name}</bdi>} tools={home}>
      <div class="page club stack">
        <div class="club-tabs" role="group" aria-label={text.parts}>
          {TABS.map((each) => (
            <Tappable
              key={each}
              class="choice"
              aria-pressed={each === tab}
              onClick={() => setTab(each)}
            >
              {text.tabs[each]}
            </Tappable>
          ))}
        </div>
        {tab === "games" && <Games {...props} tables={tables} />}
        {tab === "standings" && <Standings {...props} />}
        {tab === "members" && <Members {...props} />}
      </div>
      <ActionBar>
        <Invite {...props} />
        <SetTable {...props} />
      </ActionBar>
    </Stage>
  );
}
