import type { ComponentChildren } from "preact";
import { Medallion } from "../art/Medallion";
import { useMyth } from "../myth";
import { text } from "../text";
import type { DecreeView } from "../view.generated";
import { PowerButton } from "./Power";

const bold = (words: ComponentChildren) => <b>{words}</b>;

export function Decree({ decree }: { decree: DecreeView }) {
  const god = useMyth().lore.god(decree.god);
  return (
    <PowerButton power={god} look={`nw-decree hide-while-typing ${decree.lifted ? "lifted" : ""}`}>
      <Medallion power={god} />
      <small>
        {decree.lifted
          ? text.decree.lifted(god.name, bold)
          : text.decree.of(god.name, decree.text, bold)}
      </small>
    </PowerButton>
  );
}
