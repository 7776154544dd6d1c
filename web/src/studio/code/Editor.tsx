import { EditorView } from "@codemirror/view";
import { effect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import "./editor.css";
import { reword } from "./editor/setup";
import { Inspector } from "./Inspector";
import type { Insight } from "./insight";
import { KeyRow } from "./KeyRow";
import { TaskDialog } from "./TaskDialog";

const scrolled = new WeakMap<Insight, ReturnType<EditorView["scrollSnapshot"]>>();

/** A sheet, with its inspector, its keys and its dialogs. Whoever draws it lays those out. */
export function Editor({ insight }: { insight: Insight }): JSX.Element {
  const { sheet } = insight;
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!host.current) return;
    const hide = sheet.show(host.current, scrolled.get(insight));
    const stops = [effect(() => sheet.draw({ effects: reword(sheet) })), insight.follow()];
    // Once it is out of the page, it has no scroll position to give.
    const remember = (): unknown => sheet.view && scrolled.set(insight, sheet.view.scrollSnapshot());
    sheet.view?.scrollDOM.addEventListener("scroll", remember);
    // On a phone, the keyboard and the inspector take their room from the editor.
    const shrinking = new ResizeObserver(() => {
      const { view } = sheet;
      if (view?.hasFocus) sheet.draw({ effects: EditorView.scrollIntoView(view.state.selection.main.head) });
    });
    shrinking.observe(host.current);
    return () => {
      shrinking.disconnect();
      for (const stop of stops) stop();
      sheet.task.value = undefined;
      hide();
    };
  }, [insight, sheet]);
  return (
    <>
      <div class="code-editor" ref={host} data-checked={insight.isChecked} />
      <Inspector insight={insight} />
      {!sheet.state.readOnly && <KeyRow sheet={sheet} />}
      <TaskDialog sheet={sheet} />
    </>
  );
}
