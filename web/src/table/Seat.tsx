import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../ui/language";
import { Health } from "./Health";
import { Pips } from "./PlayingCard";
import { Portrait } from "./Portrait";
import { cardEntry, conditionsOf, generalSummary, generalsOf, joined, lookUp, skillsOf, tint } from "./reading";
import { SeatDetails, standingOf } from "./SeatDetails";
import { readable } from "./tips";
import type { Choosable, Glossary, Player, PortraitOf } from "./types";
import { Upright } from "./Upright";
import "./seat.css";

interface Props {
  player: Player;
  glossary: Glossary;
  portraitOf?: PortraitOf;
  /** Whether it is their turn. */
  current?: boolean;
  /** Whether the hand cards that the view has are laid out under the seat. */
  showsHand?: boolean;
  /** Without it, a tap opens the seat's details. */
  choice?: Choosable;
  /** Shown under the seat. */
  children?: ComponentChildren;
}

/** Its width is `--seat`. */
export function Seat({ player, glossary, portraitOf, current, showsHand, choice, children }: Props): JSX.Element {
  const [isRead, setRead] = useState(false);
  const blow = useBlow(player);
  const posts = player.generals ?? [
    { general: player.hidden_general ?? player.general, hidden: player.hidden, silenced: false },
  ];
  const isDying = player.alive && player.hp <= 0 && player.max_hp > 0;
  const stamp = !player.alive
    ? t("阵亡", "Dead")
    : isDying
      ? t("濒死", "Dying")
      : player.face_down && t("翻面", "Turned");
  const entries = () => [
    ...generalsOf(player).map((general) => generalSummary(glossary, general)),
    ...skillsOf(glossary, player),
    ...[...player.equipment, ...player.judgement].map((card) => cardEntry(glossary, card)),
    ...[
      { name: t("标记", "Marks"), text: joined(conditionsOf(glossary, player)) },
      {
        name: t("手牌", "Hand"),
        text: joined(player.hand.map(({ name, suit, rank }) => `${name}${suit ?? ""}${rank ?? ""}`)),
      },
    ].filter((entry) => entry.text),
  ];
  const states = Object.entries({ current, dead: !player.alive, dying: isDying, turned: player.face_down });
  return (
    <div class="seat" data-seat={player.seat} style={tint(glossary, player.kingdom)}>
      <button
        type="button"
        class={["seat-face", ...states.filter(([, holds]) => holds).map(([name]) => name)].join(" ")}
        aria-label={joined([player.name, standingOf(player), stamp])}
        {...readable(entries, choice, () => setRead(true))}
      >
        <span class="posts">
          {posts.map(({ general, hidden, silenced }, index) => (
            <span key={index} class={hidden ? "post veiled" : "post"}>
              <Portrait general={general} kingdom={player.kingdom} glossary={glossary} portraitOf={portraitOf} />
              {hidden && general && <span class="post-secret">{t("暗", "?")}</span>}
              <Upright
                class={silenced ? "post-name silenced" : "post-name"}
                text={general ?? nameless(player, hidden)}
              />
            </span>
          ))}
        </span>
        {player.kingdom && <span class="kingdom">{player.kingdom}</span>}
        {player.role && (
          <span class="role" style={tint(glossary, player.role)}>
            {player.role}
          </span>
        )}
        <span class="conditions">
          {posts.length === 1 && posts[0]?.general && !player.name.startsWith(posts[0].general) && (
            <span>{player.name}</span>
          )}
          {conditionsOf(glossary, player).map((condition) => (
            <span key={condition}>{condition}</span>
          ))}
        </span>
        {player.chained && <Chain />}
        <span class="worn">
          {player.equipment.map((card) => (
            <span key={card.id}>
              <Pips card={card} />
              <span>{card.name}</span>
              {lookUp(glossary.cards, card.name)?.range}
            </span>
          ))}
        </span>
        {player.alive && <Health hp={player.hp} max={player.max_hp} armour={player.armour} />}
        <span class="seat-foot">
          {player.alive && <span class="hand-size">{player.hand_size}</span>}
          {player.judgement.map((card) => (
            <span key={card.id} class="judged">
              {[...card.name][0]}
            </span>
          ))}
          <span class="place">{t(`${player.place}号位`, `P${player.place}`)}</span>
        </span>
        {stamp && <span class="stamp">{stamp}</span>}
        {blow && (
          <span key={blow.number} class={blow.change < 0 ? "blow hurt" : "blow healed"}>
            {blow.change > 0 ? `+${blow.change}` : blow.change}
          </span>
        )}
      </button>
      {children && <div class="seat-extra">{children}</div>}
      {showsHand && player.hand.length > 0 && (
        <div class="shown-hand">
          {player.hand.map((card) => (
            <span key={card.id}>
              <Pips card={{ suit: card.suit }} />
              <Upright class="shown-name" text={card.name} />
            </span>
          ))}
        </div>
      )}
      {isRead && (
        <SeatDetails player={player} glossary={glossary} portraitOf={portraitOf} onClose={() => setRead(false)} />
      )}
    </div>
  );
}

function nameless(player: Player, isHidden: boolean): string {
  if (!player.generals) return player.name;
  return isHidden ? t("暗将", "?") : t("士兵", "Soldier");
}

interface Blow {
  number: number;
  change: number;
}

/** The last change of HP. Taking a general is not one. */
function useBlow({ hp, max_hp }: Player): Blow | undefined {
  const last = useRef<{ hp: number; max_hp: number; blow?: Blow }>({ hp, max_hp });
  const before = last.current;
  const isStruck = hp !== before.hp && max_hp === before.max_hp;
  const blow = isStruck ? { number: (before.blow?.number ?? 0) + 1, change: hp - before.hp } : before.blow;
  last.current = { hp, max_hp, blow };
  return blow;
}

function Chain(): JSX.Element {
  return (
    <svg class="chain" viewBox="0 0 100 12" aria-hidden="true">
      {[-4, 18, 40, 62, 84].map((x) => (
        <g key={x}>
          <rect x={x} y="2" width="16" height="8" rx="4" />
          <path d={`M${x + 13} 6h12`} />
        </g>
      ))}
    </svg>
  );
}
