// Keeps scripts and styles within the browsers of .browserslistrc. JavaScript's own methods are
// kept within them by `lib` in tsconfig.json, and its syntax by the build.
import css from "@eslint/css";
import compat from "eslint-plugin-compat";

const restricted = (message, names) =>
  names.map((name) => {
    const [property, object] = name.split(".").reverse();
    return { ...(object && { object }), property, message };
  });

// The compat plugin misses the methods of elements, and a few static ones.
const TOO_NEW = restricted("iOS 15.0 does not have this.", [
  ...["AbortSignal.any", "AbortSignal.timeout", "Response.json", "URL.canParse", "URL.parse"],
  ...["checkVisibility", "hidePopover", "requestSubmit", "roundRect", "showPicker", "showPopover"],
  ...["throwIfAborted", "togglePopover"],
]);
const POLYFILLED = restricted("/longtable.js runs in others' pages, which have no polyfills.", [
  "findLast",
  "findLastIndex",
  "hasOwn",
  "toReversed",
  "toSorted",
  "toSpliced",
  "with",
  "at",
]);

/** Each of these is used only after asking whether the browser has it. */
const OPTIONAL = [
  "Notification",
  "navigator.setAppBadge",
  "navigator.userActivation",
  "navigator.vibrate",
  "navigator.wakeLock",
];

const ALLOWED_CSS = {
  allowFunctions: ["light-dark"], // Lowered by the build.
  allowProperties: [
    // Prefixed by the build.
    ...["appearance", "backface-visibility", "hyphens", "mask", "mask-composite", "user-select"],
    // In all of our browsers, though not yet in every other in 2021.
    ...["clip-path", "color-scheme", "outline", "paint-order", "rotate", "scale", "translate"],
    // Nothing is lost but polish where they are ignored.
    ...["accent-color", "contain", "field-sizing", "initial-letter", "overflow-clip-margin"],
    ...["overscroll-behavior", "print-color-adjust", "resize", "scrollbar-width", "text-wrap"],
  ],
  allowPropertyValues: {
    "align-content": ["start", "end"], // In a grid, all of our browsers have these.
    "align-self": ["start", "end"],
    "break-after": ["avoid"],
    overflow: ["clip"], // Put `overflow: hidden` first if it matters.
    "overflow-wrap": ["anywhere"], // theme.css has a fallback.
  },
  allowSelectors: [
    ...["backdrop", "has"], // Polyfilled.
    "nesting", // Lowered by the build.
    "focus-visible", // The browser's own focus ring stands in.
    "marker", // Safari takes only its colour and font.
  ],
};

export default [
  {
    files: ["src/**/*.{ts,tsx}", "public/sw.js"],
    ignores: ["**/*.test.ts"],
    plugins: { compat },
    settings: {
      ignoreConditionalChecks: true,
      polyfills: ["es:all", "Array.at", "Object.hasOwn", ...OPTIONAL],
    },
    rules: { "compat/compat": "error", "no-restricted-properties": ["error", ...TOO_NEW] },
  },
  {
    files: ["src/protocol/*.ts", "public/sw.js"],
    ignores: ["**/*.test.ts"],
    rules: { "no-restricted-properties": ["error", ...TOO_NEW, ...POLYFILLED] },
  },
  {
    files: ["src/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      // Our oldest browsers are of 2021.
      "css/use-baseline": ["error", { available: 2021, ...ALLOWED_CSS }],
      // That rule does not look inside a custom property's value, or a fallback in var().
      "no-restricted-syntax": [
        "error",
        {
          selector: "Raw[value=/color-mix\\(|okl(ch|ab)\\(|\\d([dsl]v[hwib]|cq[hwib]|r?lh)\\b/]",
          message: "iOS 15.0 does not have this function or unit.",
        },
      ],
    },
  },
];
