import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";
import browsers from "./eslint.browsers.js";

const mayNotImport = (files, group, message) => ({
  files: [`${files}/*.{ts,tsx}`],
  rules: { "no-restricted-imports": ["error", { patterns: [{ group, message }] }] },
});

const BARE = "Write this with say(), so that it is translated: see docs/languages.md.";
const WORDED = "/^(aria-label|aria-description|aria-valuetext|alt|label|placeholder|title)$/";
const SHOWN = `:matches(JSXElement, JSXFragment, JSXAttribute[name.name=${WORDED}])`;
const WORDS =
  ":matches(Literal[value=/[A-Za-z]{2}/], TemplateLiteral:has(> TemplateElement[value.raw=/[A-Za-z]{2}/]))";

const RESTRICTED = [
  ...[
    "JSXText[value=/[A-Za-z]/]",
    `${SHOWN} > ${WORDS}`,
    `${SHOWN} > JSXExpressionContainer > ${WORDS}`,
    `${SHOWN} > JSXExpressionContainer > :matches(ConditionalExpression, LogicalExpression) > ${WORDS}`,
    `CallExpression[callee.name="toast"] > ${WORDS}`,
  ].map((selector) => ({ selector, message: BARE })),
  {
    selector: "JSXAttribute[name.name=/^(inert|popover)$/]",
    message: "iOS 15.0 does not have this.",
  },
  {
    selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']",
    message: "What players write is only ever text.",
  },
];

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
      "no-restricted-syntax": ["error", ...RESTRICTED],
    },
  },
  {
    files: ["src/{kit,shell}/**/{text,*Text}.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: `${WORDS}:not(ImportDeclaration *, CallExpression[callee.name=/^say/] *, [operator="==="] > *, [value="Longtable"])`,
          message: BARE,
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
