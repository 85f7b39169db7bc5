import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";
import browsers from "./browsers.js";

// The plugin sees neither arguments nor the members of an object whose type it does not know.
const TOO_NEW = {
  "NewExpression[callee.name=FormData][arguments.length>1]": "FormData's submitter needs Safari 16.4.",
  "CallExpression[callee.property.name=/^(has|delete)$/][arguments.length>1][arguments.1.type!=ObjectExpression]":
    "URLSearchParams takes a value here only from Safari 17.",
  "MemberExpression[object.name=AbortSignal]": "AbortSignal.timeout needs Safari 16, and .any 17.4.",
  "MemberExpression:matches([object.name=URL][property.name=/parse/i], [object.name=Response][property.name=json])":
    "This static method needs Safari 17 or later.",
  ":matches(MemberExpression > .property, Property > .key)[name=inert]": "inert needs Safari 15.5.",
  "MemberExpression[property.name=/^(requestSubmit|checkVisibility|showPicker|(show|hide|toggle)Popover|startViewTransition)$/]":
    "This method is newer than Safari 15.4.",
};

// The worker is a Jinja template, in which each {{ value }} stands for an expression.
const jinja = {
  preprocess: (text) => [text.replace(/{{.*?}}/g, "null")],
  postprocess: (messages) => messages.flat(),
};

export default [
  js.configs.recommended,
  compat.configs["flat/recommended"],
  es.configs["flat/restrict-to-es2022"],
  {
    languageOptions: { globals: globals.browser },
    settings: { browsers, polyfills: ["navigator.wakeLock"], lintAllEsApis: true, ignoreConditionalChecks: true, "es-x": { aggressive: true } },
    rules: {
      "no-restricted-syntax": ["error", ...Object.entries(TOO_NEW).map(([selector, message]) => ({ selector, message }))],
      "es-x/no-array-prototype-findlast-findlastindex": "off", // both browsers have them
      "es-x/no-class-static-block": "error",
      "es-x/no-regexp-lookbehind-assertions": "error",
      // Without types, these take every array's map and filter for an iterator's.
      ...Object.fromEntries(
        Object.keys(es.rules).filter((name) => name.startsWith("no-iterator-prototype-")).map((name) => [`es-x/${name}`, "off"]),
      ),
    },
  },
  { files: ["**/gate.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["**/*worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["templates/**/*.js"], processor: jinja },
];
