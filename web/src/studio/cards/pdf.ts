// Print sheets as a PDF, which unlike a picture says how large its pages are.

/** A4, in points. */
const [WIDTH, HEIGHT] = [595.276, 841.89];

/** Each page is one opaque PNG from the render module. PDF reads a PNG's own compression, so nothing is decoded. */
export function pdfOf(pngs: Uint8Array[]): Blob {
  const pages = pngs.map((_, index) => `${3 + 3 * index} 0 R`).join(" ");
  const objects: BlobPart[][] = [
    ["<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>"],
    [`<< /Type /Pages /Kids [${pages}] /Count ${pngs.length} >>`],
  ];
  for (const png of pngs) {
    const [page, { width, height, data }] = [objects.length + 1, pixelsOf(png)];
    const resources = `<< /XObject << /Sheet ${page + 2} 0 R >> >>`;
    const image = `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8`;
    objects.push(
      [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 ${WIDTH} ${HEIGHT}] /Contents ${page + 1} 0 R /Resources ${resources} >>`,
      ],
      stream("", new Blob([`${WIDTH} 0 0 ${HEIGHT} 0 0 cm /Sheet Do`])),
      stream(`${image} /Filter /FlateDecode /DecodeParms << /Predictor 15 /Colors 3 /Columns ${width} >>`, data),
    );
  }
  const parts = [new Blob(["%PDF-1.6\n%三国\n"])];
  let [offset, table] = [parts[0]?.size ?? 0, `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`];
  for (const [index, object] of objects.entries()) {
    const part = new Blob([`${index + 1} 0 obj\n`, ...object, "\nendobj\n"]);
    table += `${String(offset).padStart(10, "0")} 00000 n \n`;
    offset += part.size;
    parts.push(part);
  }
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${offset}\n%%EOF\n`;
  return new Blob([...parts, table, trailer]);
}

function stream(keys: string, data: Blob): BlobPart[] {
  return [`<< ${keys} /Length ${data.size} >>\nstream\n`, data, "\nendstream"];
}

function pixelsOf(png: Uint8Array): { width: number; height: number; data: Blob } {
  const [view, chunks]: [DataView, BlobPart[]] = [new DataView(png.buffer, png.byteOffset), []];
  for (let at = 8; at < png.length; at += 12 + view.getUint32(at)) {
    const kind = String.fromCharCode(...png.subarray(at + 4, at + 8));
    if (kind === "IDAT") chunks.push(png.subarray(at + 8, at + 8 + view.getUint32(at)) as BlobPart);
  }
  return { width: view.getUint32(16), height: view.getUint32(20), data: new Blob(chunks) };
}
