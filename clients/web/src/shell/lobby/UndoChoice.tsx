import { Choices } from "../../kit/fields";
import { text } from "../../kit/text";
import { control, type Acting } from "../table/controls";

/** The host's switch for undo. The others see it once it has been used. */
export function UndoChoice({ view, act }: Acting) {
  const { undo } = view.table.options;
  const set = control(view, "set_undo");
  if (!set && typeof undo !== "boolean") return null;
  return (
    <Choices
      label={text.lobby.undo}
      options={["on", "off"] as const}
      chosen={[undo === false ? "off" : "on"]}
      show={(option) => text.lobby.undoChoices[option]}
      blocked={() => !set && text.lobby.hostDecides}
      onTap={(option) => set && act(set, { undo: option })}
    />
  );
}
