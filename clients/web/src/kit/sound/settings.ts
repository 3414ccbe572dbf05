import { signal } from "@preact/signals";
import { createContext } from "preact";
import { stored } from "../../protocol/storage";

/** A switch that this device remembers. It starts off, as a room of phones would be a din. */
function setting(name: string) {
  const saved = stored<boolean>(name);
  const isOn = signal(saved.read() === true);
  return {
    isOn,
    /** Whether the screen on show has any use for it. */
    isOffered: signal(false),
    set: (value: boolean) => saved.write((isOn.value = value)),
  };
}

export type Setting = ReturnType<typeof setting>;

export const sound = setting("sound");
export const reading = setting("reading");

/** The last record that the viewer did not see as it happened. Nothing up to it is heard. */
export const MissedContext = createContext<{ peek: () => number }>({ peek: () => Infinity });
