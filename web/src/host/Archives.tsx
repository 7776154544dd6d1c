import type { JSX } from "preact";
import { Icon } from "../ui/Icon";
import { t } from "../ui/language";
import { said } from "./api";
import type { Archive } from "./types";

export function Archives({ room, archives }: { room: string; archives: Archive[] }): JSX.Element {
  return (
    <div class="archives stack">
      {archives.toReversed().map(({ game, replay, scenarios }) => (
        <ul key={game}>
          <li>
            <b class="grow">{t(`第 ${game} 局`, `Game ${game}`)}</b>
            <Download room={room} game={game} made={replay} label={t("下载录像", "Download the replay")} />
          </li>
          {scenarios.map(({ by, note, scenario }, index) => (
            <li key={index}>
              <Icon name={by ? "scenarios" : "alert"} />
              <span class="grow">
                {by
                  ? t(`${by}标记：`, `${by} flagged: `) + (note || t("（没有留言）", "(no note)"))
                  : t("扩展包出错的那一刻", "Where a pack went wrong")}
              </span>
              <Download room={room} game={game} made={scenario} label={t("下载测试", "Download the scenario")} />
            </li>
          ))}
        </ul>
      ))}
      <p class="faint">
        {t(
          "录像可以在武将工坊的“对战”里打开。测试放进扩展包，就能重现被标记的那一刻。",
          "The studio opens a replay under Play. Put a scenario in the pack, and it comes to the flagged moment.",
        )}
      </p>
    </div>
  );
}

export function Download(props: { room: string; game: number; made: Archive["replay"]; label: string }): JSX.Element {
  const { room, game, made, label } = props;
  if ("failed" in made) return <span class="faint">{said(made.failed)}</span>;
  return (
    <a
      class="button"
      href={`api/rooms/${room}/games/${game}/files/${made.file}`}
      download={`${room}-${game}-${made.file}`}
    >
      <Icon name="download" />
      {label}
    </a>
  );
}
