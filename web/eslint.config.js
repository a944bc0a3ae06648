import js from "@eslint/js";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  // tsc knows the globals of each platform.
  { rules: { "no-undef": "off" } },
];
