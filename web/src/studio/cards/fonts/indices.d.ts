/** `scripts/fonts.mjs` makes these from a font's style sheet. */
declare module "slices:*" {
  /** Each step is the distance from the last end of a range to the next. */
  const slices: [url: string, steps: number[]][];
  export default slices;
}
