import type { JSX } from "preact";

/** More than this are counted and not drawn. */
const MOST_JADES = 5;

/** 勾玉 and armour. */
export function Health({ hp, max, armour }: { hp: number; max: number; armour: number }): JSX.Element {
  const level = hp >= max || hp * 3 > max * 2 ? "high" : hp * 3 > max && hp > 1 ? "middle" : "low";
  const isCounted = max > MOST_JADES || hp < 0;
  return (
    <span class="health" data-level={level}>
      {armour > 0 && <span class="armour">{armour}</span>}
      {isCounted ? (
        <>
          <b>{hp}</b>
          <small>/{max}</small>
          <Jade full={hp > 0} />
        </>
      ) : (
        Array.from({ length: max }, (_, index) => <Jade key={index} full={max - index <= hp} />)
      )}
    </span>
  );
}

function Jade({ full }: { full: boolean }): JSX.Element {
  return (
    <svg class={full ? "jade" : "jade lost"} viewBox="0 0 20 20" aria-hidden="true">
      <path d="M10 1.2c4.6 0 7.5 3.3 7.5 7.5 0 5.6-5 10-12.5 10.2 3-1.5 4.6-3.3 4.8-5.4C6 13.5 3.5 11 3.5 7.4c0-3.5 2.8-6.2 6.5-6.2z" />
      <circle cx="9.8" cy="7" r="1.8" />
    </svg>
  );
}
