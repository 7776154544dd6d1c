export { default as css } from "lxgw-wenkai-webfont/lxgwwenkai-bold.css?raw";

export const urls = import.meta.glob<string>("/node_modules/lxgw-wenkai-webfont/files/lxgwwenkai-bold-*.woff2", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
  exhaustive: true,
});
