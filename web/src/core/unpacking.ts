// A worker that downloads a module and compiles it, and then ends.
//
// It comes packed with xz, since many static hosts would send it whole, and gzip leaves it a third larger.

import { expose } from "comlink";
import { XzReadableStream } from "xz-decompress";

async function unpack(url: string): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(url);
  if (!ok || !body) throw new Error(`HTTP ${status}`);
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(body), { headers }));
}

export type Unpack = typeof unpack;

expose(unpack);
