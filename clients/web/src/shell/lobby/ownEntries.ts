import { fetchPasted } from "../../protocol/http";
import { stored } from "../../protocol/storage";
import type { TableView } from "../../protocol/types";

export interface Own {
  paste: string;
  alone: boolean;
}

export const NOTHING: Own = { paste: "", alone: false };

/** What this device last pasted, so that a host need not paste it again at the next table. */
export const lastUsed = (game: string) => stored<Own>(`paste.used.${game}`);

/** What the table has, whoever pasted it. Some games cannot write their entries back as text. */
export async function ownAt({ code, game, pack }: TableView): Promise<Own> {
  if (!pack.pasted) return NOTHING;
  const { lines, alone } = await fetchPasted(code);
  return lines.length ? { paste: lines.join("\n"), alone } : (lastUsed(game).read() ?? NOTHING);
}
