import "./styles/colours.css";
import "./styles/art.css";
import "./styles/guide.css";

import { FullRules } from "../../kit/FullRules";
import { ChestPicture } from "./art/Chest";
import { Portrait } from "./art/Token";
import { guideText as text } from "./guideText";

const MASTERMIND = { id: "vorrath", rank: "mastermind", symbol: "fang" } as const;
const RANKS = [
  { id: "", rank: "protagonist", symbol: "star" },
  { id: "", rank: "auxiliary", symbol: "banner" },
  { id: "", rank: "antagonist", symbol: "fang" },
] as const;

export default function Guide() {
  return (
    <div class="we-colours we-guide stack">
      {(
        [
          [MASTERMIND, text.mastermind],
          [RANKS[0], text.guard],
        ] as const
      ).map(([face, goal]) => (
        <p key={face.rank} class="row">
          <Portrait face={face} />
          <span>{goal()}</span>
        </p>
      ))}
      <ol class="panel">
        {text.steps().map((step, place) => (
          <li key={place}>{step}</li>
        ))}
      </ol>
      <ul class="legend">
        {RANKS.map((face) => (
          <li key={face.rank}>
            <Portrait face={face} />
            {text.legend[face.rank]}
          </li>
        ))}
        {(["artifact", "magic"] as const).map((kind) => (
          <li key={kind}>
            <ChestPicture kind={kind} />
            {text.legend[kind]}
          </li>
        ))}
      </ul>
      <p>{text.tip}</p>
      <FullRules label={text.fullRules} rules={text.rules} credit={text.credit} />
    </div>
  );
}
