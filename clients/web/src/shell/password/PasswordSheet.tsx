import { signal } from "@preact/signals";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { Sheet } from "../../kit/Sheet";
import { givePassword, whenPasswordIsNeeded } from "../../protocol/http";
import { explain } from "../loading";
import { text } from "./text";

/** The requests that wait to hear whether the password was given. */
const waiting = signal<((isGiven: boolean) => void)[]>([]);

whenPasswordIsNeeded(() => new Promise((resolve) => (waiting.value = [...waiting.value, resolve])));

function answer(isGiven: boolean): void {
  for (const resolve of waiting.value) resolve(isGiven);
  waiting.value = [];
}

/** Opens when a request needs the password. The server replies with a cookie that scripts cannot read. */
export function PasswordSheet() {
  return waiting.value.length > 0 ? <Asking /> : null;
}

function Asking() {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  const [isShown, setShown] = useState(false);
  const [isSending, setSending] = useState(false);
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => field.current?.focus(), []);
  const submit = async (event: Event) => {
    event.preventDefault();
    if (isSending) return;
    setSending(true);
    try {
      await givePassword(typed);
      answer(true);
    } catch (error) {
      setProblem(explain(error));
      setSending(false);
      field.current?.select();
    }
  };
  return (
    <Sheet title={text.title} onClose={() => answer(false)}>
      <p>{text.why}</p>
      <form class="field" onSubmit={(event) => void submit(event)}>
        <label for={id}>{text.label}</label>
        <div class="row">
          <input
            ref={field}
            id={id}
            class="grow"
            {...(isShown ? { type: "text" } : { type: "password" })}
            value={typed}
            autocomplete="current-password"
            autocapitalize="none"
            spellcheck={false}
            enterkeyhint="go"
            aria-invalid={problem !== undefined}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <Button look="quiet" onClick={() => setShown(!isShown)}>
            {isShown ? text.hide : text.show}
          </Button>
        </div>
        {problem && (
          <p class="error" role="alert">
            {problem}
          </p>
        )}
        <Button look="main" type="submit" blocked={!typed.trim() && text.blank}>
          {text.send}
        </Button>
      </form>
    </Sheet>
  );
}
