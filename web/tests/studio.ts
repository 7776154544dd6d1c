// What the tests of the studio share.

import { expect, type Page, test as plain } from "@playwright/test";
import { fingerprint } from "../src/studio/keeping/contents";

export { expect };

/** An uncaught error, or a request to another host, fails the test. */
export const test = plain.extend({
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      if (/^https?:\/\/(?!127\.0\.0\.1[:/])/.test(request.url())) faults.push(request.url());
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

/** The stores of the browser's database, with each picture's bytes in base64. */
export interface Database {
  packs: { id: string; name: string; edited: number; files: [string, string | { picture: string }][] }[];
  versions: { id: string; pack: string; time: number; label: string; pinned: boolean; files: unknown[] }[];
  folders: unknown[];
  pictures: { pack: string; id: string; bytes: string }[];
}

let packsMade = 0;

/** Opens the studio at `route`, such as `#/code`, with these files as its pack. It does not wait for the core. */
export async function openStudio(page: Page, files: Record<string, string | Uint8Array>, route = ""): Promise<void> {
  const id = `test-${++packsMade}`;
  const database: Database = { packs: [], versions: [], folders: [], pictures: [] };
  const entries = Object.entries(files).map(([path, content]): [string, string | { picture: string }] => {
    if (typeof content === "string") return [path, content];
    const picture = fingerprint(content);
    database.pictures.push({ pack: id, id: picture, bytes: Buffer.from(content).toString("base64") });
    return [path, { picture }];
  });
  database.packs.push({ id, name: "测试包", edited: Date.now(), files: entries });
  await writeDatabase(page, database);
  await page.evaluate((id) => {
    for (const place of [sessionStorage, localStorage]) place.setItem("sgs.pack", id);
  }, id);
  await page.goto(`./${route}`);
  await saved(page);
}

export async function saved(page: Page): Promise<void> {
  await expect(page.locator("[data-saving]")).toHaveAttribute("data-saving", "saved");
}

/** The open pack as it is stored. For an edit that goes through the core first, use `expect.poll`. */
export async function packFiles(page: Page): Promise<Record<string, string | Uint8Array>> {
  await saved(page);
  const id = await page.evaluate(() => sessionStorage.getItem("sgs.pack"));
  const { packs, pictures } = await readDatabase(page);
  const bytes = (picture: string): Uint8Array =>
    Buffer.from(pictures.find((other) => other.pack === id && other.id === picture)?.bytes ?? "", "base64");
  const entries = packs.find((pack) => pack.id === id)?.files ?? [];
  return Object.fromEntries(
    entries.map(([path, entry]) => [path, typeof entry === "string" ? entry : bytes(entry.picture)]),
  );
}

/** Leaves the studio, and adds these records to version 1 of its database. */
export async function writeDatabase(page: Page, database: Database): Promise<void> {
  await page.goto("icon.svg");
  await page.evaluate(async (database) => {
    const opening = indexedDB.open("sgs-studio", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("packs", { keyPath: "id" });
      opening.result.createObjectStore("versions", { keyPath: "id" }).createIndex("pack", "pack");
      opening.result.createObjectStore("folders", { keyPath: "pack" });
      opening.result.createObjectStore("pictures", { keyPath: ["pack", "id"] });
    };
    await new Promise((resolve) => opening.addEventListener("success", resolve));
    const pictures = database.pictures.map((picture) => ({
      ...picture,
      bytes: Uint8Array.from(atob(picture.bytes), (byte) => byte.charCodeAt(0)),
    }));
    const stores = opening.result.transaction(Object.keys(database), "readwrite");
    for (const [name, records] of Object.entries({ ...database, pictures })) {
      for (const record of records) stores.objectStore(name).put(record);
    }
    await new Promise((resolve) => stores.addEventListener("complete", resolve));
    opening.result.close();
  }, database);
}

export function readDatabase(page: Page): Promise<Database> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>): Promise<T> =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await result(indexedDB.open("sgs-studio"));
    const stores = database.transaction([...database.objectStoreNames]);
    const all = (name: string) => result(stores.objectStore(name).getAll());
    const [packs, versions, folders, raw] = await Promise.all([
      all("packs"),
      all("versions"),
      all("folders"),
      all("pictures"),
    ]);
    database.close();
    const base64 = (bytes: Uint8Array): string => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return { packs, versions, folders, pictures: raw.map((picture) => ({ ...picture, bytes: base64(picture.bytes) })) };
  });
}
