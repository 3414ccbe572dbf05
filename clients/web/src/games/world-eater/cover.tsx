import "./styles/colours.css";
import "./styles/art.css";

import { Vista } from "./art/Vista";

export default function Cover() {
  return <Vista omen="looming" />;
}
