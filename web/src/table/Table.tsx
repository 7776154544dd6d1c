import type { ComponentChildren, JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../ui/language";
import { Aims } from "./Aims";
import { type Answering, type Asking, useAnswering } from "./answering";
import { Hand, Skills, usesOf } from "./Hand";
import { useKeyboard } from "./keyboard";
import { Log } from "./Log";
import { Middle } from "./Middle";
import { Prompt } from "./Prompt";
import { Result } from "./Result";
import { type Entry, generalsOf, skillEntry, skillsOf } from "./reading";
import { Seat } from "./Seat";
import { arrange } from "./seating";
import { entriesOf, Tray } from "./Tray";
import { dropStaleTip } from "./tips";
import type { Ending, Glossary, LogLine, Player, PortraitOf, View } from "./types";
import "./table.css";

export interface TableProps extends Asking {
  /** Its `seat` is drawn at the bottom, or else the first. Every hand card that it has is shown. */
  view: View;
  glossary: Glossary;
  log: LogLine[];
  portraitOf?: PortraitOf;
  /** Whether the seat at the bottom is not the viewer's own. */
  watching?: boolean;
  /** Announced in the middle, with everyone's role. */
  result?: Ending | null;
  /** One line under a seat, such as a player's name or a countdown. */
  seatExtra?: (seat: number) => ComponentChildren;
  /** Above the table. */
  toolbar?: ComponentChildren;
  /** In the prompt's place, while there is no question. */
  status?: ComponentChildren;
  /** After the prompt or the status, such as a countdown. */
  promptExtra?: ComponentChildren;
  /** In the log's place, beside a table that is wide enough. `false` leaves that column out. */
  aside?: ComponentChildren;
}

/** The room under a seat for its extra line, and for a hand that is shown with one letter of each name, or two. */
const [EXTRA_HEIGHT, SHORT_HAND, TALL_HAND] = [18, 28, 40];

/** It fills its parent, which needs a height. */
export function Table(props: TableProps): JSX.Element {
  const { view, glossary, log, portraitOf, question, result, seatExtra } = props;
  const [table, arena] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [own, ...others] = inPlayOrder(view, result);
  const answering = useAnswering(props, own);
  useKeyboard(table, answering, question);
  useEffect(dropStaleTip);

  const [width, height] = useSize(arena);
  const showsHands = others.some((player) => player.hand.length > 0);
  const handHeight = width > 700 ? TALL_HAND : SHORT_HAND;
  const below = (seatExtra ? EXTRA_HEIGHT : 0) + (showsHands ? handHeight : 0);
  const { size, spots, middle } = arrange(others.length, width, height, below);
  const inTray = [...answering.at("tray"), ...usesOf(answering, answering.unfolded)];
  const seat = (player: Player): JSX.Element => {
    const offer = answering.at("seat").find((offer) => offer.kind === "seat" && offer.seat === player.seat);
    return (
      <Seat
        key={player.seat}
        player={player}
        glossary={glossary}
        portraitOf={portraitOf}
        current={view.phase !== null && view.current === player.seat && !result}
        showsHand={player !== own}
        choice={offer && answering.selecting(offer)}
      >
        {seatExtra?.(player.seat)}
      </Seat>
    );
  };
  const placeClass = ({ seat }: Player): string =>
    answering.picked.some((answer) => answer.kind === "seat" && answer.seat === seat) ? "spot picked" : "spot";

  return (
    <div
      class="game-table"
      ref={table}
      data-asking={question?.kind}
      data-offered={question?.answers.map((answer) => answer.kind).join(" ")}
      data-aiming={answering.at("seat").length > 0}
    >
      {props.toolbar && <div class="table-tools">{props.toolbar}</div>}
      <div class="felt">
        <div class="arena" ref={arena} style={{ "--shown-hand": `${handHeight}px` }}>
          {others.map((player, index) => (
            <div
              key={player.seat}
              class={placeClass(player)}
              style={{ ...pixels(spots[index]), "--seat": `${size}px` }}
            >
              {seat(player)}
            </div>
          ))}
          {!result && (
            <Aims view={view} layout={`${width} ${height} ${size} ${own?.seat} ${others.map((other) => other.seat)}`} />
          )}
          <div class="middle" style={pixels(middle)}>
            {result && <Result result={result} view={view} glossary={glossary} watching={props.watching} />}
            <Middle view={view} glossary={glossary} log={log} reading={readingFor(props, answering, own)} />
          </div>
          {inTray.length > 0 && (
            <Tray
              key={question?.prompt}
              offers={inTray}
              answering={answering}
              view={view}
              glossary={glossary}
              portraitOf={portraitOf}
            />
          )}
        </div>
        <div class="prompt">
          {question ? <Prompt question={question} answering={answering} /> : props.status}
          {props.promptExtra}
        </div>
        {own && (
          <div class="dock">
            <div class={placeClass(own)}>{seat(own)}</div>
            <Hand player={own} glossary={glossary} answering={answering} />
            <Skills player={own} glossary={glossary} answering={answering} />
          </div>
        )}
      </div>
      {props.aside !== false && (
        <aside class="table-aside">
          {props.aside ?? (
            <>
              <h2>{t("战报", "Log")}</h2>
              <Log lines={log} />
            </>
          )}
        </aside>
      )}
    </div>
  );
}

/** From the seat at the bottom. Once the game is over, with their roles. */
function inPlayOrder(view: View, result?: Ending | null): Player[] {
  const told = view.players.map((player) => ({ ...player, role: result?.roles[player.seat - 1] ?? player.role }));
  const round = told.sort((one, other) => one.place - other.place);
  const first = Math.max(0, round.map((player) => player.seat).indexOf(view.seat));
  return [...round.slice(first), ...round.slice(0, first)];
}

/** The text of what is selected, or else of what asks or is offered. */
function readingFor({ question, view, glossary }: TableProps, answering: Answering, own?: Player): Entry[] {
  const [{ selected }, generals] = [answering, own ? generalsOf(own) : []];
  const target = selected?.kind === "seat" ? view.players[selected.seat - 1] : undefined;
  if (target) return skillsOf(glossary, target);
  const offers = selected ? [selected] : answering.at("bar");
  const entries = offers.flatMap((offer) => entriesOf(offer, glossary, generals));
  // One who is asked for a card needs to see what has just happened.
  const asker = question?.kind === "use" || question?.kind === "play" ? null : (question?.card ?? question?.source);
  if (entries.length === 0 && asker && view.phase) entries.push(skillEntry(glossary, asker, generals));
  return entries.filter((entry) => entry.text);
}

function pixels(box: object = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(box).map(([side, length]) => [side, `${length}px`]));
}

function useSize(element: RefObject<HTMLElement | null>): [width: number, height: number] {
  const [size, setSize] = useState<[number, number]>([0, 0]);
  useLayoutEffect(() => {
    const measure = (): void => setSize([element.current?.clientWidth ?? 0, element.current?.clientHeight ?? 0]);
    const observer = new ResizeObserver(measure);
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return size;
}
