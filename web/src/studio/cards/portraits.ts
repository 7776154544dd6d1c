/** The address of a general's art, by its name in source. A component that calls it is drawn again when that changes. */
export function portraitOf(_general: string): string | undefined {
  return undefined;
}
