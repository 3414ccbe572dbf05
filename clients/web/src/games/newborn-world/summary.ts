import type { Outcome, StorybookProps } from "../../kit/game";
import { nameOf } from "../../kit/Seat";
import { readLore, type Pack } from "./lore";
import { whyWon } from "./verdict";
import type { PublicView } from "./view.generated";

export default function summarise({ view, pack }: StorybookProps<PublicView, Pack>): Outcome {
  return { why: whyWon(view.game, readLore(pack), (seat) => nameOf(view.table, seat)) };
}
