import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { CardToDraw } from "../../../generated/replies";
import { type Files, Stopped } from "../../core/core";
import { Dialog } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { useDoing, useLoaded } from "../../ui/loading";
import { notify } from "../../ui/notices";
import { describe, report } from "../report";
import { href } from "../route";
import { core, files } from "../work";
import { Face } from "./Face";
import { useLayout } from "./live";
import { type Rasteriser, withRasteriser } from "./rasteriser";
import { saveAll, saveCard, type Takeaway } from "./saving";
import "./pictures.css";

/** More are shown when they are asked for. */
const AT_A_TIME = 12;

interface Outcome {
  progress?: { done: number; total: number };
  failure?: string;
  flaws?: string[];
}

/** A whole `.panel` with its heading: every card as a PNG, and the print sheets. */
export function PicturesPanel(): JSX.Element {
  const read = async () => ({ files: files.peek(), all: await core.call("all_cards", {}) });
  const { lastGood: value, error } = useLoaded(read, [files.value], { showsStale: true });
  const [{ progress, failure, flaws }, setOutcome] = useState<Outcome>({});
  const [shown, setShown] = useState(AT_A_TIME);
  const running = useRef<Rasteriser | undefined>(undefined);
  useEffect(() => () => running.current?.stop(), []);

  const cards = value?.all.cards ?? [];
  const sheets = value?.all.pictures.filter((picture) => picture.caption !== null).length ?? 0;
  const problems = [...(value?.all.problems ?? []), ...cards.flatMap((drawn) => drawn.problems)];
  const obstacles = new Set(error ? [describe(error)] : problems.map(({ message, help }) => `${message} — ${help}`));
  const save = (what: Takeaway) => async (): Promise<void> => {
    if (!value) return;
    try {
      const hear = (done: number, total: number): void => setOutcome({ progress: { done, total } });
      const flaws = await withRasteriser((rasteriser) => {
        running.current = rasteriser;
        return saveAll(what, value.all, value.files, rasteriser, hear);
      });
      setOutcome({ flaws });
    } catch (cause) {
      setOutcome(cause instanceof Stopped ? {} : { failure: describe(cause) });
    }
  };
  const isReady = !progress && obstacles.size === 0;

  return (
    <section class="panel stack pictures-panel">
      <h2>{t("卡图与打印", "Cards and printing")}</h2>
      {[...obstacles, ...(failure ? [failure] : [])].map((text) => (
        <p key={text} class="callout bad" role="alert">
          {text}
        </p>
      ))}
      {!value && !error && <p class="faint">{t("正在读取牌面……", "Reading the cards…")}</p>}
      {value && cards.length === 0 && (
        <p class="faint">
          {t("这个扩展包里还没有武将或牌。", "This pack has no general or card yet. ")}
          <a href={href("general")}>{t("去做第一名武将", "Make the first general")}</a>
        </p>
      )}
      {value && cards.length > 0 && (
        <>
          <div class="row">
            <button type="button" class="primary" disabled={!isReady} onClick={save("cards")}>
              <Icon name="download" />
              {t(`全部卡图（${cards.length} 张 PNG）`, `All cards (${cards.length} PNG)`)}
            </button>
            <button type="button" disabled={!isReady || sheets === 0} onClick={save("pdf")}>
              <Icon name="print" />
              {t(`打印用 PDF（${sheets} 页 A4）`, `PDF to print (${sheets} A4)`)}
            </button>
            <button type="button" disabled={!isReady || sheets === 0} onClick={save("sheets")}>
              <Icon name="picture" />
              {t("打印页 PNG", "Sheets as PNG")}
            </button>
          </div>
          {progress && (
            <div class="row" role="status">
              <span>
                {t(
                  `正在绘制 ${progress.done + 1} / ${progress.total}`,
                  `Drawing ${progress.done + 1} of ${progress.total}`,
                )}
              </span>
              <progress class="grow" value={progress.done + 0.5} max={progress.total} />
              <button type="button" onClick={() => running.current?.stop()}>
                {t("停止", "Stop")}
              </button>
            </div>
          )}
          {flaws?.map((flaw) => (
            <p key={flaw} class="callout warn" role="alert">
              {flaw}
            </p>
          ))}
          <p class="faint">
            {t(
              "每张牌 63 × 88 毫米、300 dpi，一页九张，带裁切线。打印时请选“实际大小”或 100%，不要选“适合页面”。",
              "A card is 63 × 88 mm at 300 dpi, nine to a page, with crop marks. Print at “actual size” or 100%, not “fit to page”.",
            )}
          </p>
          <ul>
            {cards.slice(0, shown).map((drawn, index) => (
              <Tile
                key={value.all.pictures.filter((it) => it.caption === null)[index]?.stem}
                drawn={drawn}
                from={value.files}
              />
            ))}
          </ul>
          {cards.length > shown && (
            <button type="button" onClick={() => setShown(shown + 2 * AT_A_TIME)}>
              {t(`显示更多（还有 ${cards.length - shown} 张）`, `Show more (${cards.length - shown} left)`)}
            </button>
          )}
        </>
      )}
      <Licences />
    </section>
  );
}

function Tile({ drawn, from }: { drawn: CardToDraw; from: Files }): JSX.Element {
  const [layout, { isBusy: isSaving, run }] = [useLayout(drawn, from), useDoing()];
  const save = (): Promise<void> =>
    run(async () => {
      for (const flaw of (await saveCard(drawn, from).catch(report)) ?? []) notify(flaw, "bad");
    });
  return (
    <li>
      <Face card={drawn.card} svg={layout.lastGood?.svg} hasFailed={!!layout.error} />
      <button
        type="button"
        class="quiet"
        disabled={isSaving}
        onClick={save}
        aria-label={t(`保存${drawn.key}的图片`, `Save the PNG of ${drawn.key}`)}
      >
        <Icon name="download" />
        <span>{drawn.key}</span>
      </button>
    </li>
  );
}

function Licences(): JSX.Element {
  const [licences, setLicences] = useState<[string, string][]>();
  const open = (): void => void import("./fonts/licences").then((it) => setLicences(it.LICENCES), report);
  return (
    <div class="faint row">
      {t(
        "牌面字体：马善政毛笔楷书、霞鹜文楷、思源黑体，都是开源字体。",
        "The cards use the open fonts Ma Shan Zheng, LXGW WenKai and Noto Sans.",
      )}
      <button type="button" class="quiet licences" onClick={open}>
        {t("字体许可", "Font licences")}
      </button>
      {licences && (
        <Dialog title={t("字体许可", "Font licences")} onClose={() => setLicences(undefined)}>
          {licences.map(([font, licence]) => (
            <details key={font}>
              <summary>{font}</summary>
              <pre>{licence}</pre>
            </details>
          ))}
        </Dialog>
      )}
    </div>
  );
}
