// What the tests of the studio share.

import { expect, test as plain } from "@playwright/test";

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
