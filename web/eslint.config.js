// It is run from the project's root, so as to cover the review page's scripts too.

import js from "@eslint/js";

export default [
  { ignores: ["web/dist", "web/target"] },
  js.configs.recommended,
  // tsc knows the globals of each platform.
  { rules: { "no-undef": "off" } },
];
