// Where the author is, as `#/view?name=value`, so that Back and a reload work.

import { computed, signal } from "@preact/signals";

export type ViewName = "general" | "code" | "scenarios" | "play" | "studies" | "library" | "share" | "packs";

const hash = signal(location.hash);

addEventListener("hashchange", () => {
  hash.value = location.hash;
});

export const route = computed(() => {
  const [view = "", query] = hash.value.slice(2).split("?");
  return { view, params: new URLSearchParams(query) };
});

export function href(view: ViewName, params: Record<string, string> = {}): string {
  return `#/${view}?${new URLSearchParams(params)}`.replace(/\?$/, "");
}

export function go(view: ViewName, params?: Record<string, string>): void {
  location.hash = href(view, params);
}
