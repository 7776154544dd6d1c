import type { JSX } from "preact";

const STROKES = {
  general:
    "M6 3h12a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H6a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1zM12 7a2.5 2.5 0 1 0 .01 0M8 17c1-4 7-4 8 0",
  code: "m8 7-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  scenarios: "M5 21V4M5 5h13l-3 4 3 4H5",
  play: "M4 4l12 12M20 4 8 16M14 18l4-4M10 18l-4-4M16 16l4 4M8 16l-4 4",
  studies: "M12 4v16M7 20h10M5 7h14M5 7l-3 7h6zM19 7l-3 7h6z",
  library: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1zM12 6v14",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 3-3 4 4M15.5 8.5h.01",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  folder: "M3 6h6l2 2h10v11H3z",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  resume: "M7 4l13 8-13 8z",
  pause: "M8 5v14M16 5v14",
  skip: "M4 6l8 6-8 6zM12 6l8 6-8 6z",
  earlier: "m15 5-7 7 7 7",
  later: "m9 5 7 7-7 7",
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M4 5h16v11H11l-5 4v-4H4z",
  robot: "M5 9h14v10H5zM12 9V5M11 5h2M9 13v1M15 13v1M2 13v2M22 13v2",
  theme: "M12 4a8 8 0 1 0 8 8 6 6 0 0 1-8-8z",
  close: "M6 6l12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "m6 14 6-6 6 6",
  down: "m6 10 6 6 6-6",
  copy: "M9 9h11v11H9zM15 9V4H4v11h5",
  paste: "M8 5H5v16h14V5h-3M8 3h8v4H8zM9 12h6M9 16h4",
  alert: "M12 4 2.5 20h19zM12 10v4M12 17v.01",
  info: "M12 3a9 9 0 1 0 .01 0M12 11v5M12 8v.01",
  check: "m5 12 5 5 9-10",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  search: "M11 4a7 7 0 1 0 .01 0M16 16l5 5",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  more: "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}
