import { useEffect } from "preact/hooks";
import type { Setting } from "./settings";

/** Has the page show a setting's switch while `isUseful`, and says whether to use the setting. */
export function useSetting({ isOn, isOffered }: Setting, isUseful: boolean): boolean {
  useEffect(() => {
    isOffered.value = isUseful;
    return () => void (isOffered.value = false);
  }, [isOffered, isUseful]);
  return isUseful && isOn.value;
}
