import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";
import browsers from "./eslint.browsers.js";

const mayNotImport = (files, group, message) => ({
  files: [`${files}/*.{ts,tsx}`],
  rules: { "no-restricted-imports": ["error", { patterns: [{ group, message }] }] },
});

export default defineConfig(
  { ignores: ["**/*.generated.ts", "eslint.*.js"] },
  {
    files: ["**/*.{js,ts,tsx}"],
    ignores: ["public/boot.js"],
    extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { "react-hooks": hooks },
    rules: {
      "react-hooks/rules-of-hooks": "error",
      "react-hooks/exhaustive-deps": "error",
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXText[value=/[A-Za-z]/]", message: "Put interface text in a catalogue." },
        {
          selector: "JSXAttribute[name.name=/^(inert|popover)$/]",
          message: "iOS 15.0 does not have this.",
        },
        {
          selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']",
          message: "What players write is only ever text.",
        },
      ],
    },
  },
  {
    files: ["public/sw.js"],
    extends: [typescript.configs.disableTypeChecked],
    languageOptions: { globals: { self: "readonly", URL: "readonly" } },
  },
  {
    files: ["public/boot.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
  },
  browsers,
  mayNotImport(
    "src/protocol/**",
    ["preact", "preact/*", "@preact/signals", "**/kit/*", "**/shell/*", "**/games/*"],
    "The protocol has no interface code.",
  ),
  mayNotImport("src/kit/**", ["**/shell/*", "**/games/*"], "The kit knows no page and no game."),
  mayNotImport("src/shell/**", ["**/games/*"], "Games are found by their folder."),
  mayNotImport(
    "src/games/**",
    ["**/shell/*", "**/protocol/connection", "**/protocol/http"],
    "A game's screen has only its props.",
  ),
);
