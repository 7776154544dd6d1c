import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Balance } from "../../../generated/replies";
import { fromBase64 } from "../../core/base64";
import { download } from "../../ui/download";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { Fault } from "../Fault";
import { openReplay } from "../play/openReplay";
import { Plot } from "./Plot";

export function BalanceReport({ balance }: { balance: Balance }): JSX.Element {
  const { plots, figures, csv, faulty_game } = balance;
  const [isDetailed, setDetailed] = useState(false);
  const watch = (game: string): Promise<void> => openReplay(t("出错的对局", "faulty game"), fromBase64(game));
  return (
    <>
      <section class="panel stack">
        <h2>{plots.title}</h2>
        {plots.verdicts.length > 0 && (
          <div class="verdicts stack">
            {plots.verdicts.map((verdict) => (
              <p key={verdict}>{verdict}</p>
            ))}
          </div>
        )}
        {figures.first_error && <Fault diagnostic={figures.first_error.diagnostic} />}
        <p class="faint">
          {plots.caveat}{" "}
          {t("图中的横线是误差范围（95% 的把握）。", "The lines in the plots are likely ranges, at 95%.")}
        </p>
        <div class="row">
          <button type="button" onClick={() => download(`${plots.title}.csv`, csv, "text/csv")}>
            <Icon name="download" />
            {t("下载表格", "Download as CSV")}
          </button>
          <button type="button" aria-pressed={isDetailed} onClick={() => setDetailed(!isDetailed)}>
            {t("详细数字", "All the figures")}
          </button>
          {faulty_game && (
            <button type="button" onClick={() => watch(faulty_game)}>
              {t("看出错的那一局", "Watch the game that failed")}
            </button>
          )}
        </div>
        {isDetailed && <p class="faint">{plots.heading}</p>}
        {isDetailed && <p class="faint">{plots.footer}</p>}
      </section>
      {plots.sections.map((section) => (
        <Plot key={section.title} section={section} isDetailed={isDetailed} />
      ))}
    </>
  );
}
