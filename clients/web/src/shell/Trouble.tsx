import { Button } from "../kit/Button";
import { Icon } from "../kit/Icon";
import { Stage } from "../kit/Stage";
import { text } from "../kit/text";
import { CodeForm } from "./CodeForm";
import { PageLink } from "./navigation";

interface TroubleProps {
  title: string;
  message: string;
  onRejoin?: () => void;
}

/** Why we cannot go on, and the ways out. */
export function Trouble({ title, message, onRejoin }: TroubleProps) {
  return (
    <Stage heading={text.product}>
      <div class="page stack">
        <div class="panel stack" role="alert">
          <h2>{title}</h2>
          <p>{message}</p>
        </div>
        {onRejoin ? (
          <Button look="main" onClick={onRejoin}>
            {text.trouble.rejoin}
          </Button>
        ) : (
          <CodeForm />
        )}
        <HomeLink />
      </div>
    </Stage>
  );
}

export function HomeLink() {
  return (
    <PageLink to="/" class="button">
      <Icon name="home" />
      {text.menu.home}
    </PageLink>
  );
}

/** A browser remembers that a script failed to load, so only a reload is sure to mend that. */
export function Loading({ failed = false }: { failed?: boolean }) {
  return (
    <Stage heading={text.product}>
      <div class="page stack centred">
        <p class="soft loading">{failed ? text.stillTrying : text.loading}</p>
        {failed && <Button onClick={() => location.reload()}>{text.trouble.reload}</Button>}
      </div>
    </Stage>
  );
}
