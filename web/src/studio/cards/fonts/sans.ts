export { default as css } from "@fontsource/noto-sans-sc/400.css?raw";

export const urls = import.meta.glob<string>(
  "/node_modules/@fontsource/noto-sans-sc/files/noto-sans-sc-{[0-9]*,latin,latin-ext}-400-normal.woff2",
  { query: "?url&no-inline", import: "default", eager: true, exhaustive: true },
);
