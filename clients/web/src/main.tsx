import "./kit/theme.css";
import "./kit/kit.css";
import "./shell/shell.css";

import { render } from "preact";
import { renderUnderTranslators } from "./browser/translators";
import { guardDoubleTaps } from "./kit/input/doubleTap";
import { guardInputMethods } from "./kit/input/inputMethods";
import { LANGUAGE, loadParser } from "./kit/language";
import { followViewport } from "./kit/viewport";
import { App } from "./shell/App";
import { followUpgrades, reloadIfCodeIsMissing } from "./shell/link/upgrades";
import { keepAdopting } from "./shell/profile/ownSeats";
import { followSiteUser } from "./shell/profile/siteUser";

const needsPolyfills = () =>
  !["at", "findLast", "findLastIndex", "toSorted"].every((method) => method in []) ||
  !("hasOwn" in Object && "showModal" in document.createElement("dialog")) ||
  !CSS.supports("selector(:has(a))");

async function start(app: Element): Promise<void> {
  followUpgrades();
  guardInputMethods();
  if (needsPolyfills()) await import("./browser/polyfills").catch(reloadIfCodeIsMissing);
  if (LANGUAGE !== "en") await loadParser().catch(reloadIfCodeIsMissing);
  followViewport();
  guardDoubleTaps();
  followSiteUser();
  keepAdopting();
  renderUnderTranslators(() => render(<App />, app));
}

// public/boot.js takes it away from a browser that is too old.
const app = document.getElementById("app");
if (app) void start(app);
