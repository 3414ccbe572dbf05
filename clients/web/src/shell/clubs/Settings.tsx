import { useId, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { ConfirmButton } from "../../kit/ConfirmButton";
import { Choices } from "../../kit/fields";
import { toast } from "../../kit/Toast";
import { isolated } from "../../kit/wording";
import { NameField } from "../lobby/SeatForm";
import { navigate } from "../routing/navigation";
import type { ClubProps } from "./api";
import { text } from "./text";

const words = text.settings;

export function Settings(props: ClubProps) {
  const { club, api, change } = props;
  const [typed, setTyped] = useState<string>();
  const rename = (event: Event) => {
    event.preventDefault();
    if (typed !== undefined) void change(() => api.rename(typed).then(() => setTyped(undefined)));
  };
  return (
    <>
      <h2>{words.title}</h2>
      <form class="stack" onSubmit={rename}>
        <NameField
          label={text.clubName}
          value={typed ?? club.name}
          problem={undefined}
          onChange={setTyped}
        />
        {typed !== undefined && <Button type="submit">{words.rename}</Button>}
      </form>
      <section class="panel stack">
        <h3>{text.webhook.title}</h3>
        <Webhook {...props} />
      </section>
      <ConfirmButton
        icon="lock"
        label={words.replace}
        title={words.replaceTitle}
        confirm={words.replaceConfirm}
        onConfirm={() => change(() => api.replaceInvitations().then(() => toast(words.replaced)))}
      >
        {words.replaceWarning}
      </ConfirmButton>
      <ConfirmButton
        icon="bin"
        label={words.erase}
        title={words.eraseTitle(isolated(club.name))}
        confirm={words.eraseConfirm}
        onConfirm={() => change(() => api.erase().then(() => navigate("/", "replace")))}
      >
        {words.eraseWarning}
      </ConfirmButton>
    </>
  );
}

function Webhook({ club: { webhook, webhook_hosts: hosts }, api, change }: ClubProps) {
  const id = useId();
  const [url, setUrl] = useState("");
  const connect = (event: Event) => {
    event.preventDefault();
    void change(() => api.setWebhook({ url, turns: true }).then(() => setUrl("")));
  };
  if (hosts.length === 0) return <p class="soft">{text.webhook.off}</p>;
  if (webhook)
    return (
      <>
        <p>{text.webhook.states[webhook.state]}</p>
        <Choices
          label={text.webhook.what}
          options={["turns", "results"] as const}
          chosen={[webhook.turns ? "turns" : "results"] as const}
          show={(kind) => text.webhook.kinds[kind]}
          onTap={(kind) => change(() => api.setWebhook({ turns: kind === "turns" }))}
        />
        <Button onClick={() => change(api.removeWebhook)}>{text.webhook.remove}</Button>
      </>
    );
  return (
    <form class="stack" onSubmit={connect}>
      <p class="soft">{text.webhook.help(hosts)}</p>
      <div class="field">
        <label for={id}>{text.webhook.address}</label>
        <input
          id={id}
          value={url}
          inputMode="url"
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          onInput={(event) => setUrl(event.currentTarget.value)}
        />
      </div>
      <Button type="submit">{text.webhook.connect}</Button>
    </form>
  );
}
