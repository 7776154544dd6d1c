import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../ui/language";
import { describe } from "../report";
import { route } from "../route";
import { files } from "../work";
import "./code-view.css";
import { useLoaded } from "../../ui/loading";
import { select } from "./commands";
import { desk, newInsight } from "./desk";
import { Editor } from "./Editor";
import { listedFiles } from "./files";
import type { Insight } from "./insight";
import { ProblemList } from "./ProblemList";
import { keepCheckingPack } from "./problems";
import { Sidebar } from "./Sidebar";
import { asShipped, isShipped, quickCore, sourceOf } from "./sources";
import { type Drawer, Toolbar } from "./Toolbar";

/** `#/code?file=` opens a file of the pack's, or else a shipped one, at a `line` or at the range `from`, `to`. */
export default function CodeView(): JSX.Element {
  const { params } = route.value;
  const [element, [drawer, setDrawer]] = [useRef<HTMLDivElement>(null), useState<Drawer>()];
  const asked = params.get("file") ?? (files.value.has(desk.lastFile) ? desk.lastFile : listedFiles()[0]);
  const found = useFile(asked);
  const insight = typeof found === "string" ? undefined : found;
  const file = insight?.sheet.file ?? asked;
  if (file && files.value.has(file)) desk.lastFile = file;
  useEffect(keepCheckingPack, []);
  useRoomAboveKeyboard(element);
  useLayoutEffect(() => {
    const view = insight?.sheet.view;
    if (view && params.has("from")) select(view, { from: Number(params.get("from")), to: Number(params.get("to")) });
    else if (view && params.has("line")) {
      const line = view.state.doc.line(
        Math.max(1, Math.min(Math.trunc(Number(params.get("line"))) || 1, view.state.doc.lines)),
      );
      const start = line.from + line.text.search(/\S|$/);
      select(view, { from: start, to: start });
    }
  }, [insight, params]);
  const closeDrawer = (): void => setDrawer(undefined);
  return (
    <div class="code-view" ref={element} data-drawer={drawer}>
      <Toolbar file={file} sheet={insight?.sheet} drawer={drawer} onDrawer={setDrawer} />
      <Sidebar file={file} insight={insight} onLeave={closeDrawer} />
      {insight ? <Editor insight={insight} /> : <p class="code-absent faint">{found}</p>}
      <ProblemList sheet={insight?.sheet} onLeave={closeDrawer} />
    </div>
  );
}

/** A string says why there is nothing to edit. */
function useFile(asked: string | undefined): Insight | string {
  const file = asked === undefined || files.value.has(asked) ? asked : asShipped(asked);
  const { value: reply, error } = useLoaded(
    async () => ({ file, text: file && isShipped(file) ? await quickCore.call("read_source", { file }) : null }),
    [file],
  );
  if (file === undefined) return t("这个扩展包还没有文件。请先新建一个。", "This pack has no files yet. Add one.");
  const text = isShipped(file) ? (reply?.file === file ? reply.text : undefined) : sourceOf(file);
  if (typeof text === "string") {
    const insight = desk.files.get(file) ?? newInsight(file, text);
    desk.files.set(file, insight);
    return insight;
  }
  if (!isShipped(file))
    return t("这不是文本文件，不能在这里编辑。", "This is not a text file, so it cannot be edited here.");
  if (text === null)
    return t(
      `没有 ${asked} 这个文件。它可能已被改名或删除。`,
      `There is no ${asked}. It may have been renamed or deleted.`,
    );
  return error ? describe(error) : t("正在打开……", "Opening…");
}

/** A phone's keyboard covers the page without making it smaller, so the view makes room. */
function useRoomAboveKeyboard(element: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const [box, visible] = [element.current, visualViewport];
    if (!box || !visible) return;
    const fit = (): void => {
      const covered = box.getBoundingClientRect().bottom - visible.offsetTop - visible.height;
      box.style.paddingBottom = `${visible.scale > 1.01 ? 0 : Math.max(0, covered)}px`;
    };
    const stop = new AbortController();
    for (const event of ["resize", "scroll"]) visible.addEventListener(event, fit, { signal: stop.signal });
    return () => stop.abort();
  }, [element]);
}
