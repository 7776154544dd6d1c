import type { JSX } from "preact";
import { lookUp, tint } from "./reading";
import type { Glossary, PortraitOf } from "./types";
import "./portrait.css";

interface Props {
  /** Null for nobody, or for one who is hidden. */
  general: string | null;
  /** If it is not the one on their card. */
  kingdom?: string | null;
  glossary: Pick<Glossary, "tints"> & { generals: Record<string, { gender: string; kingdoms: string[] }> };
  portraitOf?: PortraitOf;
}

/** Each is a dark shape and its gilt trim, drawn about a head at (52, 56). */
type Dress = [shape: string, trim: string];

const MEN: Dress[] = [
  // A plumed helmet.
  [
    "M37 56c-1-14 5-22 13-24v-6h4v6c8 2 14 10 13 24l7 17-13-3V55H43v15l-13 3zM52 27c-3-12 8-19 22-12-8 0-9 5-6 12-5-6-11-6-16 0z",
    "M38 51q14-7 28 0M52 33v13M39 58l-4 11M65 58l4 11",
  ],
  // A scholar's cap, and a long beard.
  [
    "M40 50l-2-19q14-11 28 0l-2 19zM64 42c10 6 7 22 15 32-11-5-10-18-16-25zM45 68h14c0 12-4 18-7 24-3-6-7-12-7-24z",
    "M40 47q12-4 24 0M46 29l1 15M52 27v16M58 29l-1 15",
  ],
  // A topknot with a pin.
  ["M39 55c-2-11 3-16 8-18l-1-9q6-6 12 0l-1 9c5 2 10 7 8 18z", "M38 33l29-3M47 37h10M40 49q12-6 24 0"],
  // Pheasant feathers.
  [
    "M38 56c-2-12 3-17 7-19l1-7 6 3 6-3 1 7c4 2 9 7 7 19z",
    "M48 32C44 10 26 4 14 16M56 32C60 8 82 2 94 18M39 48l13-6 13 6M52 42v-6",
  ],
  // A horned helmet.
  [
    "M36 58c-1-12 3-19 9-22-8-2-12-8-11-16 4 7 10 10 18 11 8-1 14-4 18-11 1 8-3 14-11 16 6 3 10 10 9 22l4 13-11-2V55H43v14l-11 2z",
    "M37 52l15-5 15 5M52 35l3 5-3 5-3-5z",
  ],
];

const WOMEN: Dress[] = [
  // A high bun.
  [
    "M38 60c-3-12 1-19 7-22-6-8-1-17 7-17s13 9 7 17c6 3 10 10 7 22 0 10 3 18 6 26H32c3-8 6-16 6-26z",
    "M36 30l33 7M69 37v12M73 36v8M45 39q7-4 14 0",
  ],
  // Two loops.
  [
    "M38 60c-2-9 0-15 3-18-13-6-8-22 2-19 5 2 7 8 9 13 2-5 4-11 9-13 10-3 15 13 2 19 3 3 5 9 3 18 1 9 5 16 4 26H34c-1-10 3-17 4-26z",
    "M42 43q10-7 20 0M52 36v6M36 44l-3 12M68 44l3 12",
  ],
];

const ROBES: Dress[] = [
  ["M8 130c2-26 10-42 36-50l2-10h12l2 10c26 8 34 24 36 50z", "M44 80l18 30M60 80l-8 13M39 83l19 32"],
  [
    "M10 130l5-22-7-3c3-14 14-22 36-25l2-10h12l2 10c22 3 33 11 36 25l-7 3 5 22z",
    "M42 82q10 9 20 0M12 103q10-13 23-13M92 103q-10-13-23-13M17 108q8-10 19-11M87 108q-8-10-19-11M52 98a8 8 0 1 0 .1 0",
  ],
];

const HILLS = ["M0 84l14-20 11 13 14-8 24 16 20-27 17 20v52H0z", "M0 70l12 9 15-23 22 28 22-12 13 8 16-16v66H0z"];

/** It fills its parent. The made-up one is the same for one name wherever it is drawn. */
export function Portrait({ general, kingdom, glossary, portraitOf }: Props): JSX.Element {
  const art = general === null ? undefined : portraitOf?.(general);
  if (art) return <img class="portrait" src={art} alt="" draggable={false} />;
  const entry = lookUp(glossary.generals, general);
  const lot = [...(general ?? "")].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 9973, 7);
  const pick = <T,>(among: T[], salt: number): T | undefined => among[Math.floor(lot / salt) % among.length];
  const isWoman = entry?.gender === "female";
  const dresses = general === null ? [ROBES[0]] : [isWoman ? ROBES[0] : pick(ROBES, 7), pick(isWoman ? WOMEN : MEN, 1)];
  return (
    <svg
      class={general === null ? "portrait nobody" : "portrait"}
      style={tint(glossary, kingdom ?? entry?.kingdoms[0])}
      viewBox="0 0 100 130"
      preserveAspectRatio="xMidYMin slice"
      aria-hidden="true"
    >
      <circle class="moon" cx={46 + (lot % 17)} cy={42 + (lot % 7)} r="31" />
      <path class="hills" d={pick(HILLS, 3)} />
      <ellipse class="figure" cx="52" cy="57" rx="12" ry="15" />
      {dresses.map((dress) => (
        <g key={dress?.[0]}>
          <path class="figure" d={dress?.[0]} />
          <path class="trim" d={dress?.[1]} />
        </g>
      ))}
    </svg>
  );
}
