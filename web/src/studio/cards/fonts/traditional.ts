export { default as css } from "@fontsource/noto-sans-tc/400.css?raw";

export const urls = import.meta.glob<string>(
  "/node_modules/@fontsource/noto-sans-tc/files/noto-sans-tc-[0-9]*-400-normal.woff2",
  { query: "?url&no-inline", import: "default", eager: true, exhaustive: true },
);
