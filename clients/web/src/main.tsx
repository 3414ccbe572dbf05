import "./kit/theme.css";
import "./kit/kit.css";
import "./shell/shell.css";

import { render } from "preact";
import { followViewport } from "./kit/viewport";
import { App } from "./shell/App";

followViewport();
render(<App />, document.getElementById("app") ?? document.body);
