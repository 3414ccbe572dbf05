import "./styles/theme.css";
import "./styles/guide.css";

import { FullRules } from "../../kit/FullRules";
import { Motif } from "./art/Motif";
import { City, Token } from "./art/pieces";
import { PHASE_MOTIFS } from "./art/subjects";
import { guideText as text } from "./guideText";

const PHASES = Object.keys(PHASE_MOTIFS) as (keyof typeof PHASE_MOTIFS)[];

const SAMPLES = {
  value: (
    <text class="ge-value" y="11">
      {7}
    </text>
  ),
  clans: <Token colour="red" clans={3} size={54} />,
  city: <City colour="red" size={44} />,
  price: (
    <g class="ge-fare">
      <circle r="22" />
      <text y="11">{2}</text>
    </g>
  ),
};

export default function Guide() {
  return (
    <div class="ge-colours ge-guide stack">
      <p>{text.goal}</p>
      <ol>
        {PHASES.map((phase) => (
          <li key={phase} class={`ge-${phase}`}>
            <Motif name={PHASE_MOTIFS[phase]} />
            <span>
              <b>{text.steps[phase][0]}</b> {text.steps[phase][1]}
            </span>
          </li>
        ))}
      </ol>
      <ul>
        {(Object.keys(SAMPLES) as (keyof typeof SAMPLES)[]).map((sample) => (
          <li key={sample}>
            <svg viewBox="-30 -30 60 60" aria-hidden="true">
              {SAMPLES[sample]}
            </svg>
            {text.key[sample]}
          </li>
        ))}
      </ul>
      <FullRules label={text.fullRules} rules={text.rules} credit={text.credit} />
    </div>
  );
}
