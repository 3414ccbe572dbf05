import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { ActionBar, Stage } from "../../kit/Stage";
import { text as shared } from "../../kit/text";
import { isBlank, isolated } from "../../kit/wording";
import { Refused } from "../../protocol/http";
import { explain, useLoaded } from "../loading";
import { NameField } from "../lobby/SeatForm";
import { isSameName, keepProfile, newProfile, profiles } from "../profile/profiles";
import { SignInLink } from "../profile/SignInLink";
import { navigate } from "../routing/navigation";
import { clubPath } from "../routing/routes";
import { HomeLink, Loading } from "../routing/Trouble";
import { useTitle } from "../routing/useTitle";
import { createClub, joinClub, previewClub } from "./api";
import { text } from "./text";

export function StartClub() {
  const [name, setName] = useState("");
  const [problem, setProblem] = useState<string>();
  const start = async (profile: string) => {
    try {
      navigate(clubPath((await createClub(profile, name)).id), "replace");
    } catch (error) {
      if (!(error instanceof Refused && error.code === "bad_name")) throw error;
      setProblem(error.message);
    }
  };
  const rename = (typed: string) => {
    setName(typed);
    setProblem(undefined);
  };
  return (
    <NameForm {...text.start} onSubmit={start}>
      <NameField label={text.clubName} value={name} problem={problem} onChange={rename} />
    </NameForm>
  );
}

/** It waits for a tap, so that opening a link joins nobody to anything. */
export function Invited({ invitation, onJoined }: { invitation: string; onJoined: () => void }) {
  const { value: club, error } = useLoaded("invitation", invitation, previewClub);
  if (error instanceof Refused) return <Closed title={text.invited.broken} help={error.message} />;
  if (!club) return <Loading error={error} />;
  return (
    <NameForm
      title={text.invited.title(isolated(club.name))}
      help={text.invited.help(club.members)}
      submit={text.invited.submit}
      onSubmit={(profile) => joinClub(profile, invitation).then(onJoined)}
    />
  );
}

export function Closed(props: { title: string; help: string; children?: ComponentChildren }) {
  return (
    <Stage heading={shared.product}>
      <div class="page stack">
        <div class="panel stack" role="alert">
          <h2>{props.title}</h2>
          <p>{props.help}</p>
        </div>
        {props.children}
        <HomeLink />
      </div>
    </Stage>
  );
}

interface NameFormProps {
  title: string;
  help: string;
  submit: string;
  /** It is given the profile with the name that was typed, which is made if need be. */
  onSubmit: (profile: string) => Promise<void>;
  children?: ComponentChildren;
}

function NameForm({ title, help, submit, onSubmit, children }: NameFormProps) {
  const formId = useId();
  const [name, setName] = useState(profiles.value[0]?.name ?? "");
  const [problem, setProblem] = useState<string>();
  const [isSending, setSending] = useState(false);
  useTitle(title);
  const send = async (event: Event) => {
    event.preventDefault();
    setProblem(isBlank(name) ? shared.join.needsName : undefined);
    if (isBlank(name) || isSending) return;
    setSending(true);
    try {
      const known = profiles.value.find((profile) => isSameName(profile.name, name));
      const profile = known ?? { id: await newProfile(name), name: name.trim() };
      keepProfile(profile);
      await onSubmit(profile.id);
    } catch (error) {
      setProblem(explain(error));
    }
    setSending(false);
  };
  return (
    <Stage heading={shared.product}>
      <form id={formId} class="page club stack" onSubmit={(event) => void send(event)}>
        <h2>{title}</h2>
        <p class="soft">{help}</p>
        {children}
        <NameField label={text.yourName} value={name} problem={problem} onChange={setName} />
        <SignInLink />
      </form>
      <ActionBar>
        <Button look="quiet" onClick={() => navigate("/")}>
          {shared.cancel}
        </Button>
        <Button look="main" type="submit" form={formId}>
          {submit}
        </Button>
      </ActionBar>
    </Stage>
  );
}
