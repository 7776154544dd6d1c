export { default as css } from "@fontsource/ma-shan-zheng/400.css?raw";

export const urls = import.meta.glob<string>(
  "/node_modules/@fontsource/ma-shan-zheng/files/ma-shan-zheng-{[0-9]*,latin}-400-normal.woff2",
  { query: "?url&no-inline", import: "default", eager: true, exhaustive: true },
);
