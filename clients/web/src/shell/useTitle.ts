import { useEffect } from "preact/hooks";
import { text } from "../kit/text";

export function useTitle(...parts: (string | false | undefined)[]): void {
  const title = [...parts, text.product].filter(Boolean).join(" · ");
  useEffect(() => {
    document.title = title;
  }, [title]);
}
