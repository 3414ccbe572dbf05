import type { Outcome, StorybookProps } from "../../kit/game";
import { readBattle, type Props } from "./battle";
import { text } from "./text";

export default function summarise(props: StorybookProps): Outcome {
  const act = () => Promise.resolve(false);
  const { game, table, mastermind } = readBattle({ ...props, news: [], act } as Props, act);
  const { ending } = table.result as { winners: number[]; ending: keyof typeof text.ending.titles };
  return { why: text.ending.reasons[ending](mastermind.name, game.round) };
}
