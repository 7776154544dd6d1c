// Files that are dropped anywhere on the page. A picture is first offered to the view under it.

import { signal } from "@preact/signals";
import { report } from "../report";

export const isDragging = signal(false);

let timer: number | undefined;

function filesIn(event: DragEvent): DataTransferItem[] {
  return [...(event.dataTransfer?.items ?? [])].filter((item) => item.kind === "file");
}

function isPictures(event: DragEvent): boolean {
  return filesIn(event).every((item) => item.type.startsWith("image/"));
}

function take(event: DragEvent): void {
  if (filesIn(event).length === 0) return;
  event.preventDefault();
  event.stopPropagation();
  isDragging.value = false;
  // They can be had only during the event.
  const files = [...(event.dataTransfer?.files ?? [])];
  const folder = filesIn(event)[0]?.webkitGetAsEntry();
  import("./opening")
    .then((it) => (folder?.isDirectory ? it.openFolder(folder as FileSystemDirectoryEntry) : it.openFiles(files)))
    .catch(report);
}

addEventListener("dragover", (event) => {
  if (filesIn(event).length === 0) return;
  event.preventDefault();
  isDragging.value = !isPictures(event);
  // No event says for certain that a drag has left the window.
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    isDragging.value = false;
  }, 400);
});

addEventListener("drop", (event) => void (isPictures(event) || take(event)), { capture: true });
addEventListener("drop", (event) => void (event.defaultPrevented || take(event)));
