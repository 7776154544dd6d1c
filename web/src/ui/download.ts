export function download(name: string, content: BlobPart, type = "application/octet-stream"): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  // A phone may ask first, and read the link only then.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
