import "./styles/guide.css";
import "./styles/theme.css";

import { FullRules } from "../../kit/FullRules";
import { Icon } from "../../kit/Icon";
import { Medallion } from "./art/Medallion";
import { Sigil } from "./art/Sigil";
import { guideText as text } from "./guideText";

export default function Guide() {
  return (
    <div class="nw-colours nw-guide stack">
      <p>{text.goal}</p>
      <ol>
        {text.steps.map(([step, detail]) => (
          <li key={step}>
            <span>
              <b>{step}</b> {detail}
            </span>
          </li>
        ))}
      </ol>
      <figure class="panel row">
        <Sigil element="order" />
        <Sigil element="nature" />
        <Icon name="next" />
        <Medallion power={{ emblem: "hourglass", elements: ["order", "nature"] }} />
        <figcaption>{text.example}</figcaption>
      </figure>
      <p>
        <b>{text.win}</b>
      </p>
      <FullRules label={text.fullRules} rules={text.rules} credit={text.credit} />
    </div>
  );
}
