import { useId, useState } from "preact/hooks";
import { Button } from "../../kit/Button";
import { text } from "../../kit/text";
import { readCode } from "./codes";
import { navigate } from "./navigation";
import { tablePath } from "./routes";

export function CodeForm() {
  const id = useId();
  const [typed, setTyped] = useState("");
  const [isWrong, setWrong] = useState(false);
  const submit = (event: Event) => {
    event.preventDefault();
    const code = readCode(typed);
    setWrong(!code);
    if (code) navigate(tablePath(code));
  };
  return (
    <form class="field" onSubmit={submit}>
      <label for={id}>{text.home.code}</label>
      <div class="row">
        <input
          id={id}
          class="code-input grow"
          value={typed}
          placeholder={text.home.codeHint}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterkeyhint="go"
          aria-invalid={isWrong}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button look="main" type="submit">
          {text.home.join}
        </Button>
      </div>
      {isWrong && (
        <p class="error" role="alert">
          {text.home.badCode}
        </p>
      )}
    </form>
  );
}
