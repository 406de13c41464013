import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    {
        rules: {
            curly: "error",
            eqeqeq: "error",
            "no-eval": "error",
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    {
        files: ["src/**"],
        languageOptions: { ecmaVersion: 2022, globals: globals.browser },
        rules: {
            // A model's text must never be read as markup.
            "no-restricted-properties": [
                "error",
                { property: "innerHTML" },
                { property: "outerHTML" },
                { property: "insertAdjacentHTML" },
            ],
        },
    },
    {
        // A test runs in Node, and hands functions to the browser.
        files: ["tests/**", "examples/**"],
        languageOptions: { globals: { ...globals.node, ...globals.browser } },
    },
];
