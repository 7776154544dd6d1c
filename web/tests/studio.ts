// What the tests of the studio share.

import { readFileSync } from "node:fs";
import { type Download, expect, type Locator, type Page, test as plain } from "@playwright/test";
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

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export async function downloading(page: Page, name: string | RegExp): Promise<Download> {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).first().click()]);
  return download;
}

export async function downloaded(page: Page, name: string | RegExp): Promise<Buffer> {
  return readFileSync(await (await downloading(page, name)).path());
}

/**
 * For what may come and go between two looks: from now on the page itself watches for it, and clicks it if asked to.
 * This gives the way to wait until it has.
 */
export async function lookOutFor(page: Page, selector: string, text: string, deed?: "click") {
  const watch = await page.evaluateHandle(
    ({ selector, text, deed }) => {
      const watch = { hasSeen: false };
      new MutationObserver((_, observer) => {
        const all = [...document.querySelectorAll<HTMLElement>(selector)];
        const found = all.find((one) => `${one.ariaLabel} ${one.textContent}`.includes(text));
        if (!found) return;
        observer.disconnect();
        watch.hasSeen = true;
        if (deed) found.click();
      }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      return watch;
    },
    { selector, text, deed },
  );
  return () => expect.poll(() => watch.evaluate(({ hasSeen }) => hasSeen), { message: text }).toBe(true);
}

type Entry = [path: string, content: string | { picture: string }];

/** The stores of the browser's database, with each picture's bytes in base64. */
export interface Database {
  packs: { id: string; name: string; edited: number; files: Entry[] }[];
  versions: { id: string; pack: string; time: number; label: string; pinned: boolean; files: Entry[] }[];
  folders: unknown[];
  pictures: { pack: string; id: string; bytes: string }[];
}

let packsMade = 0;

/** Opens the studio at `route`, such as `#/code`, with these files as its pack. It does not wait for the core. */
export async function openStudio(page: Page, files: Record<string, string | Uint8Array>, route = ""): Promise<void> {
  const id = `test-${++packsMade}`;
  const database: Database = { packs: [], versions: [], folders: [], pictures: [] };
  const entries = Object.entries(files).map(([path, content]): Entry => {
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
  const database = await readDatabase(page);
  return filesOf(
    database.packs.find((pack) => pack.id === id),
    database,
  );
}

/** Those of a pack's record, or of a version's. */
export function filesOf(
  record: { id: string; pack?: string; files: Entry[] } | undefined,
  { pictures }: Database,
): Record<string, string | Uint8Array> {
  const [pack, entries] = [record?.pack ?? record?.id, record?.files ?? []];
  const bytes = (id: string): Uint8Array =>
    Buffer.from(pictures.find((other) => other.pack === pack && other.id === id)?.bytes ?? "", "base64");
  return Object.fromEntries(
    entries.map(([path, entry]) => [path, typeof entry === "string" ? entry : bytes(entry.picture)]),
  );
}

/** Leaves the studio, and adds these records to its database, as version 1 has it. */
export async function writeDatabase(page: Page, database: Database, version = 1): Promise<void> {
  await page.goto("icon.svg");
  await page.evaluate(
    async ([database, version]) => {
      const opening = indexedDB.open("sgs-studio", version);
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
    },
    [database, version] as const,
  );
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
