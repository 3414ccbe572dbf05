import { LANGUAGE, LANGUAGES, say } from "./language";

// The server has remembered the choice, and a link passed on from here should not carry it.
const opened = new URL(location.href);
if (opened.searchParams.has("lang")) {
  opened.searchParams.delete("lang");
  history.replaceState(history.state, "", opened);
}

/** The page loads again in the chosen language, and the server remembers the choice. */
function choose(tag: string): void {
  const address = new URL(location.href);
  address.searchParams.set("lang", tag);
  location.replace(address);
}

export function LanguageChoice() {
  return (
    <select
      class="language-choice"
      aria-label={say("Language")}
      translate={false}
      value={LANGUAGE in LANGUAGES ? LANGUAGE : "en"}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {Object.entries(LANGUAGES).map(([tag, name]) => (
        <option key={tag} value={tag} lang={tag}>
          {name}
        </option>
      ))}
    </select>
  );
}
