import { useErrorBoundary } from "preact/hooks";
import type { ScreenProps } from "../kit/game";
import { text } from "../kit/text";
import { toast } from "../kit/Toast";
import { fetchFaces, fetchPack, Refused } from "../protocol/http";
import { loadGenericScreen, loadScreen } from "./gameModules";
import { useLoaded } from "./loading";
import { Loading, Trouble } from "./Trouble";

const loadPack = async (hash: string) => ({ data: hash ? await fetchPack(hash) : undefined });

/** Loads a game's screen and pack. If the screen throws, the game goes on with the generic one. */
export function Play(props: Omit<ScreenProps, "pack" | "faces">) {
  const { code, game, packs } = props.view.table;
  const [crash] = useErrorBoundary((error) => {
    console.error(error);
    toast(text.generic.crashed);
  }) as [unknown, unknown];
  const screen = useLoaded(
    crash ? "generic" : "screen",
    game,
    crash ? loadGenericScreen : loadScreen,
  );
  const pack = useLoaded("pack", packs[0] ?? "", loadPack);
  const faces = useLoaded("faces", code, fetchFaces);
  const error = pack.error ?? faces.error ?? screen.error;

  if (error instanceof Refused)
    return <Trouble title={text.trouble.title} message={error.message} />;
  if (!screen.value || !pack.value || !faces.value) return <Loading failed={!!error} />;
  return <screen.value.default {...props} pack={pack.value.data} faces={faces.value} />;
}
