import "./alerts.css";

import { useId } from "preact/hooks";
import { Button } from "../../kit/Button";
import { sound } from "../../kit/sound/settings";
import { installer } from "./install";
import { buzz, canVibrate, tryChime } from "./nudges";
import { prefer, preferences, type Alert } from "./preferences";
import { mayNotify, pushTrouble, turnPushOff, turnPushOn, whyNoPush } from "./push";
import { text } from "./text";

export function AlertSettings() {
  const wanted = preferences.value;
  const setter = (alert: Alert, sample?: () => void) => (isOn: boolean) => {
    prefer(alert, isOn);
    if (isOn) sample?.();
  };
  return (
    <fieldset class="field alerts">
      <legend>{text.title}</legend>
      <Switch label={text.switches.badge} isOn={wanted.badge} onSet={setter("badge")} />
      <Switch label={text.switches.sound} isOn={wanted.sound} onSet={setter("sound", tryChime)} />
      <Switch
        label={text.switches.vibration}
        isOn={wanted.vibration}
        whyNot={!canVibrate && text.noVibration}
        onSet={setter("vibration", buzz)}
      />
      <Switch
        label={text.switches.push}
        isOn={wanted.push && mayNotify()}
        whyNot={whyNoPush()}
        trouble={pushTrouble.value}
        onSet={(isOn) => void (isOn ? turnPushOn() : turnPushOff())}
      />
      {installer.value && (
        <Button icon="download" onClick={installer.value}>
          {text.install}
        </Button>
      )}
    </fieldset>
  );
}

/** For a game that has sounds of its own. */
export function SoundSwitch() {
  if (!sound.isOffered.value) return null;
  return <Switch label={text.gameSounds} isOn={sound.isOn.value} onSet={sound.set} />;
}

interface SwitchProps {
  label: string;
  isOn: boolean;
  whyNot?: string | false;
  trouble?: string;
  onSet: (isOn: boolean) => void;
}

function Switch({ label, isOn, whyNot = false, trouble, onSet }: SwitchProps) {
  const noteId = useId();
  return (
    <div>
      <button
        type="button"
        class="alert-switch"
        role="switch"
        aria-checked={isOn && !whyNot}
        aria-disabled={whyNot ? true : undefined}
        aria-describedby={noteId}
        onClick={() => whyNot || onSet(!isOn)}
      >
        {label}
      </button>
      <small id={noteId} class={whyNot ? "soft" : "error"} aria-live="polite">
        {whyNot || trouble}
      </small>
    </div>
  );
}
