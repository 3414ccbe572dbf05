import "../kit/theme.css";
import "../kit/kit.css";
import "../shell/shell.css";
import "./dev.css";

import { render } from "preact";
import { followViewport } from "../kit/viewport";
import { DevPage } from "./DevPage";
import { followPage, SeatScreen } from "./SeatScreen";
import { followServer } from "./server";

const app = document.getElementById("app") ?? document.body;
if (location.pathname.endsWith("/seat")) {
  followViewport();
  followPage();
  render(<SeatScreen />, app);
} else {
  void followServer();
  render(<DevPage />, app);
}
