import "./kit/theme.css";
import "./kit/kit.css";
import "./shell/shell.css";

import { render } from "preact";
import { guardDoubleTaps } from "./kit/input/doubleTap";
import { followViewport } from "./kit/viewport";
import { App } from "./shell/App";

followViewport();
guardDoubleTaps();
render(<App />, document.getElementById("app") ?? document.body);
