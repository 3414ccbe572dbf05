import { Medallion } from "../art/Medallion";
import { useMyth } from "../myth";
import { text } from "../text";
import type { DecreeView } from "../view.generated";
import { PowerButton } from "./Power";

export function Decree({ decree }: { decree: DecreeView }) {
  const god = useMyth().lore.god(decree.god);
  return (
    <PowerButton power={god} look={`nw-decree hide-while-typing ${decree.lifted ? "lifted" : ""}`}>
      <Medallion power={god} />
      <small>
        <b>{decree.lifted ? text.decree.lifted(god.name) : text.decree.of(god.name)}</b>{" "}
        {decree.lifted ? text.decree.whyLifted : decree.text}
      </small>
    </PowerButton>
  );
}
