import { Choices } from "../../kit/fields";
import { text } from "../../kit/text";
import { isolated } from "../../kit/wording";
import { control, type Acting } from "../table/controls";

const LEVELS = ["easy", "normal", "hard"] as const;

/** Each bot's level, for the host. Everyone else reads it in the list of seats. */
export function BotLevels({ view, act }: Acting) {
  const set = control(view, "set_bot_level");
  if (!set) return null;
  const bots = view.table.seats.filter(({ bot }) => bot);
  return (
    <>
      {bots.map(({ player, name, level }) => (
        <Choices
          key={player}
          label={text.lobby.levelOf(isolated(name))}
          options={LEVELS}
          chosen={level ? [level] : []}
          show={(option) => text.lobby.levels[option]}
          onTap={(option) => act(set, { player, level: option })}
        />
      ))}
    </>
  );
}

export function HintChoice({ view, act }: Acting) {
  const { hints } = view.table.options;
  const set = control(view, "set_hints");
  // Anything else is a game's own setting of that name.
  if (typeof hints !== "boolean") return null;
  return (
    <Choices
      label={text.lobby.hints}
      options={["on", "off"] as const}
      chosen={[hints ? "on" : "off"]}
      show={(option) => text.lobby.hintChoices[option]}
      blocked={() => !set && text.lobby.hostDecides}
      onTap={(option) => set && act(set, { hints: option })}
    />
  );
}
