/**
 * What the pages use and iOS 15.0 lacks. Only a browser that needs it fetches it, after the first
 * script's modules have run, so their top-level code must do without. `lib` in tsconfig.json
 * allows these methods and no newer ones.
 */
import "./polyfills.css";

import "core-js/modules/es.array.at";
import "core-js/modules/es.array.find-last";
import "core-js/modules/es.array.find-last-index";
import "core-js/modules/es.array.to-reversed";
import "core-js/modules/es.array.to-sorted";
import "core-js/modules/es.array.to-spliced";
import "core-js/modules/es.array.with";
import "core-js/modules/es.object.has-own";
import "core-js/modules/es.string.at-alternative";

import polyfillHas from "css-has-pseudo/browser";
import dialogPolyfill from "dialog-polyfill";
import { polyfillSheets } from "../kit/Sheet";

polyfillHas(document, { observedAttributes: ["aria-disabled", "aria-pressed", "data-short"] });

if (!("showModal" in document.createElement("dialog")))
  polyfillSheets((dialog) => dialogPolyfill.registerDialog(dialog));
