import { Tappable } from "../../kit/Button";
import { Icon } from "../../kit/Icon";
import { LanguageChoice } from "../../kit/LanguageChoice";
import { reading, sound, type Setting } from "../../kit/sound/settings";
import { text } from "./text";

/** The TV's only controls. A browser stays silent until somebody has pressed something. */
export function SoundSwitches() {
  return (
    <>
      <Switch setting={sound} label={text.sound} />
      <Switch setting={reading} label={text.reading} />
      <LanguageChoice />
    </>
  );
}

function Switch({ setting: { isOn, isOffered, set }, label }: { setting: Setting; label: string }) {
  if (!isOffered.value) return null;
  return (
    <Tappable class="tv-switch" aria-pressed={isOn.value} onClick={() => set(!isOn.value)}>
      <Icon name={isOn.value ? "voice" : "mute"} />
      <span>{label}</span>
    </Tappable>
  );
}
