import browsers from "./browsers.js";

// Where these are missing or partial, only the finish suffers.
const features = [
  "properties.-webkit-tap-highlight-color",
  "properties.accent-color",
  "properties.align-content.flex_context.start_end", // used on grids, where both browsers have it
  "properties.outline",
  "properties.paint-order",
  "properties.text-size-adjust",
  "selectors.-moz-progress-bar",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { browserslist: browsers, allow: { features } }],
    "property-no-unknown": true,
    "declaration-property-value-no-unknown": true,
    // What the plugin misses: alternative text needs Safari 17.4, subgrid 16 and nesting 16.5.
    "declaration-property-value-disallowed-list": { content: [/["')]\s*\/\s*["'a]/], "/^grid/": [/subgrid/] },
    "max-nesting-depth": 0,
  },
};
