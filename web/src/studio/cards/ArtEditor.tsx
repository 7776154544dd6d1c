import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { PrintedPart } from "../../../generated/replies";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { notify } from "../../ui/notices";
import { Failure } from "../Failure";
import { report } from "../report";
import { Check, PictureChooser, Sliders } from "./controls";
import { Easel } from "./Easel";
import { changeLook, setPicture } from "./edits";
import { Face } from "./Face";
import { FRAME_SCOPES, type FrameScope, FrameTools } from "./FrameTools";
import { takeIn } from "./intake";
import { useFacts, useLayout } from "./live";
import { usePlacing } from "./placing";
import { cutShort, saveCard } from "./saving";
import "./editor.css";

const TOOLS = [
  ["art", "插画", "Art"],
  ["figure", "出框", "Overlay"],
  ["frame", "边框", "Frame"],
] as const;

/** The live card, with its picture tools under it. It is as wide as its container: 300 to 400 px suits it. */
export function ArtEditor({ general }: { general: string }): JSX.Element {
  const [tool, setTool] = useState<PrintedPart>("art");
  const [chosenScope, setScope] = useState<FrameScope>();
  const [busy, setBusy] = useState<"taking" | "saving">();
  const [isTarget, setTarget] = useState(false);
  const read = useFacts(general);
  const facts = read.lastGood;
  const has = (part: PrintedPart): boolean => !!facts?.drawn.card.layers.some((layer) => layer.part === part);
  const placing = usePlacing(facts, has("figure") && (tool === "figure" || !has("art")) ? "figure" : "art");
  const layout = useLayout(placing.drawn, facts?.files);

  const printed = facts && "general" in facts.drawn.card.kind ? facts.drawn.card.kind.general : undefined;
  const scope = chosenScope ?? FRAME_SCOPES.find((it) => facts?.[it].frame) ?? "general";
  const own = { scope: "general", name: general } as const;
  const framed = { scope, name: { general, kingdom: printed?.kingdoms[0] ?? "", pack: "" }[scope] };
  const zooms = facts?.zooms ?? [1, 1];

  const during = (doing: typeof busy, work: () => Promise<void>): void => {
    setBusy(doing);
    void work()
      .catch(report)
      .finally(() => setBusy(undefined));
  };
  const bring = (file?: File): void =>
    during("taking", async () => {
      const picture = file && (await takeIn(file, tool));
      if (picture?.isOpaque && tool !== "art") throw new Error(opaque(tool));
      await setPicture(tool === "frame" ? framed : own, tool, picture);
    });
  const save = (): void =>
    during("saving", async () => {
      if (!facts || !placing.drawn) return;
      for (const flaw of await saveCard(placing.drawn, facts.files)) notify(flaw, "bad");
    });
  const receive = (event: Event, data: DataTransfer | null): void => {
    const file = [...(data?.files ?? [])].find((it) => it.type.startsWith("image/"));
    if (!file) return;
    event.preventDefault();
    bring(file);
  };
  useEffect(() => {
    const paste = (event: ClipboardEvent): void => {
      // Word and Excel put a picture of the text beside the text.
      const isTyping = event.target instanceof Element && event.target.matches("input, textarea, [contenteditable]");
      if (!(isTyping && event.clipboardData?.types.includes("text/plain"))) receive(event, event.clipboardData);
    };
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  });
  const dropping = {
    onDragOver(event: DragEvent) {
      event.preventDefault();
      setTarget([...(event.dataTransfer?.items ?? [])].some((item) => item.type.startsWith("image/")));
    },
    onDragLeave: () => setTarget(false),
    onDrop(event: DragEvent) {
      setTarget(false);
      receive(event, event.dataTransfer);
    },
  };

  const failed = read.error ? read : layout.error ? layout : undefined;
  const warnings = [
    ...(facts?.drawn.problems ?? []).map(({ message, help }) => `${message} — ${help}`),
    ...(layout.lastGood?.problems ?? []),
    ...(layout.lastGood?.cut ? [cutShort(facts?.drawn.card.name ?? general)] : []),
  ];
  const reset = (label: string): JSX.Element => (
    <button type="button" onClick={placing.reset}>
      {label}
    </button>
  );
  return (
    <div class="art-editor stack" {...dropping}>
      <Easel placing={placing} zooms={zooms}>
        <Face card={facts?.drawn.card} svg={layout.lastGood?.svg} hasFailed={!!failed} />
        {(isTarget || busy === "taking") && (
          <p class="veil" role="status">
            {isTarget ? t("松手放上这张图", "Drop it here") : t("正在处理图片……", "Reading the picture…")}
          </p>
        )}
      </Easel>
      <Failure error={failed?.error} retry={failed?.retry} />
      {warnings.map((warning) => (
        <p key={warning} class="callout warn" role="alert">
          {warning}
        </p>
      ))}
      {facts && printed && (
        <fieldset class="tools" disabled={busy === "taking"} aria-label={t("图片工具", "Picture tools")}>
          <div class="row">
            <div class="segments grow">
              {TOOLS.map(([part, zh, en]) => (
                <button key={part} type="button" aria-pressed={part === tool} onClick={() => setTool(part)}>
                  {t(zh, en)}
                </button>
              ))}
            </div>
            <button type="button" disabled={busy === "saving"} onClick={save}>
              <Icon name="download" />
              {busy === "saving" ? t("正在绘制……", "Drawing…") : t("保存图片", "Save PNG")}
            </button>
          </div>
          {tool === "art" && (
            <>
              <PictureChooser
                label={has("art") ? t("更换插画", "Change the art") : t("选择插画", "Choose a picture")}
                isPrimary={!has("art")}
                onChoose={bring}
                onRemove={has("art") ? () => bring() : undefined}
              >
                {has("art") && reset(t("复位", "Reset"))}
              </PictureChooser>
              {has("art") && <Sliders placing={placing} zooms={zooms} />}
              <p class="faint">
                {has("art")
                  ? t(
                      "在牌面上拖动可以移动，双指或滚轮可以缩放。",
                      "Drag the card to move it. Pinch or scroll to zoom.",
                    )
                  : t("也可以把图片拖到牌面上，或者直接粘贴。", "Or drop a picture on the card, or paste one.")}
              </p>
            </>
          )}
          {tool === "figure" && (
            <>
              <PictureChooser
                label={
                  has("figure") ? t("更换人物", "Change the figure") : t("选择抠好的人物", "Choose a cut-out figure")
                }
                onChoose={bring}
                onRemove={has("figure") ? () => bring() : undefined}
              >
                {has("figure") && reset(t("对齐插画", "Follow the art"))}
              </PictureChooser>
              {has("figure") ? (
                <Sliders placing={placing} zooms={zooms} />
              ) : (
                <p class="faint">
                  {t(
                    "背景透明的人物会盖在边框上面，像是从牌里探出来。它若是从插画上抠下来的、画布没有裁过，就会和插画自动对齐。",
                    "A figure on a clear background lies over the frame, as if breaking out. One cut from the art, on the same canvas, lines up with it.",
                  )}
                </p>
              )}
              {has("art") && (
                <Check
                  label={t("把插画本身盖在边框上", "Lay the art itself over the frame")}
                  isOn={facts.general.over_frame ?? false}
                  onChange={(isOn) => changeLook(own, { over_frame: isOn || null })}
                />
              )}
            </>
          )}
          {tool === "frame" && (
            <FrameTools facts={facts} general={printed} table={framed} onScope={setScope} onPicture={bring} />
          )}
        </fieldset>
      )}
    </div>
  );
}

function opaque(part: "figure" | "frame"): string {
  return part === "frame"
    ? t(
        "这张图没有透明的部分，会把插画整个挡住。请把边框中间擦成透明，存为 PNG。",
        "This picture has no clear part, so it would hide the art. Erase the middle of the frame, and save it as PNG.",
      )
    : t(
        "这张图没有透明的部分，会把边框整个挡住。请先抠掉背景，存为 PNG。",
        "This picture has no clear part, so it would hide the frame. Cut out its background, and save it as PNG.",
      );
}
