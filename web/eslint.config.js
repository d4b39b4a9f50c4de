import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default defineConfig(js.configs.recommended, typescript.configs.strictTypeChecked, {
  languageOptions: { parserOptions: { projectService: true } },
  rules: {
    // The type checker knows the globals.
    "no-undef": "off",
    "no-restricted-properties": [
      "error",
      ...MARKUP.map((property) => ({ property, message: "Build elements, so text stays text." })),
    ],
    "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
  },
});
