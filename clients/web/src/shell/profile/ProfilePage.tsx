import "./profile.css";

import { useEffect, useId, useState } from "preact/hooks";
import { Button, IconButton } from "../../kit/Button";
import { Choices } from "../../kit/fields";
import { Stage } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import { toast } from "../../kit/Toast";
import { isolated } from "../../kit/wording";
import type { ProfileName } from "../../protocol/messages.generated";
import { joinProfile, recoverProfile } from "../../protocol/profiles";
import { explain } from "../loading";
import { forgetSeatsOf } from "../people/seats";
import { useAttempts } from "../people/useAttempts";
import { navigate } from "../routing/navigation";
import { Loading } from "../routing/Trouble";
import { useTitle } from "../routing/useTitle";
import { OwnProfile } from "./OwnProfile";
import { deviceLabel, keepProfile, knownProfiles, profiles } from "./profiles";
import { hasWayBack } from "./reminder";
import { text } from "./text";

/** A chat app may have added a full stop or a bracket. */
const linkInAddress = () => /^#link=(\w+\.[\w-]*)/.exec(location.hash)?.[1];

/** Only to a table or a club, whoever wrote the address. */
const wayBack = () =>
  /^\/[tc]\/\w+(#join=[\w-]+)?/.exec(
    new URLSearchParams(location.hash.slice(1)).get("back") ?? "",
  )?.[0] ?? "/";

export default function ProfilePage() {
  const [link, setLink] = useState(linkInAddress);
  const [outcome, setOutcome] = useState<{ error?: unknown }>();
  const [chosen, choose] = useState<string>();
  useTitle(text.title);
  useEffect(() => {
    const read = () => setLink(linkInAddress);
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);
  useAttempts("profiles", async () => {
    try {
      await knownProfiles(true);
      setOutcome({});
    } catch (error) {
      setOutcome({ error });
      throw error;
    }
  });
  if (!outcome || outcome.error) return <Loading error={outcome?.error} />;

  const people = profiles.value;
  const shown = people.find(({ id }) => id === chosen) ?? people[0];
  const home = <IconButton icon="home" label={shared.menu.home} onClick={() => navigate("/")} />;
  return (
    <Stage heading={text.title} tools={home}>
      <div class="page profile stack">
        {link ? (
          <LinkArrival key={link} link={link} />
        ) : (
          <>
            {shown && people.length > 1 && (
              <Choices
                label={text.whose}
                options={people.map(({ id }) => id)}
                chosen={[shown.id]}
                show={(id) => (
                  <bdi translate={false}>{people.find((each) => each.id === id)?.name}</bdi>
                )}
                onTap={choose}
              />
            )}
            {shown?.site ? (
              <SiteProfile name={shown.name} />
            ) : (
              <>
                {shown ? <OwnProfile key={shown.id} id={shown.id} /> : <p>{text.none}</p>}
                <Recover />
              </>
            )}
          </>
        )}
      </div>
    </Stage>
  );
}

/** The site keeps the name and signs devices in and out, so there is nothing to do here. */
function SiteProfile({ name }: { name: string }) {
  return (
    <section class="panel stack">
      {name && <h2>{text.site.title(isolated(name))}</h2>}
      <p>{text.site.follows}</p>
      <p class="soft">{text.site.signOut}</p>
    </section>
  );
}

/** Signs this device in, and goes back to where it came from, or home. */
function useSignIn(ask: () => Promise<ProfileName>) {
  const [problem, setProblem] = useState<string>();
  const [isSending, setSending] = useState(false);
  const signIn = async () => {
    if (isSending) return;
    setSending(true);
    try {
      const profile = await ask();
      // Seats from an earlier signing-in have tokens that no longer work, or soon may not.
      forgetSeatsOf(profile.id);
      keepProfile(profile);
      hasWayBack(profile.id).write(true);
      navigate(wayBack(), "replace");
      toast(text.welcome(isolated(profile.name)));
    } catch (error) {
      setProblem(explain(error));
      setSending(false);
    }
  };
  const alert = problem && (
    <p class="error" role="alert">
      {problem}
    </p>
  );
  return { signIn, alert };
}

/** It waits for a tap, so that a chat app's preview cannot use the link up. */
function LinkArrival({ link }: { link: string }) {
  const { signIn, alert } = useSignIn(() => joinProfile(link, deviceLabel()));
  return (
    <section class="panel stack">
      <h2>{text.link.arrived}</h2>
      <p>{text.link.arrivedHelp}</p>
      {alert}
      <Button look="main" onClick={signIn}>
        {text.link.accept}
      </Button>
    </section>
  );
}

function Recover() {
  const id = useId();
  const [typed, setTyped] = useState("");
  const { signIn, alert } = useSignIn(() => recoverProfile(typed, deviceLabel()));
  return (
    <section class="panel stack">
      <h2>{text.recover.title}</h2>
      <p class="soft">{text.recover.help}</p>
      <div class="field">
        <label for={id}>{text.recover.label}</label>
        <textarea
          id={id}
          rows={2}
          value={typed}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        {alert}
      </div>
      <Button onClick={signIn}>{text.recover.submit}</Button>
    </section>
  );
}
