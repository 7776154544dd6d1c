import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";

const PAUSE = 180;

interface Props {
  query: string;
  placeholder: string;
  onSearch: (query: string) => void;
}

/** It searches at each pause in typing, but not for the letters that an input method is still composing. */
export function SearchBox({ query, placeholder, onSearch }: Props): JSX.Element {
  const [input, timer] = [useRef<HTMLInputElement>(null), useRef<ReturnType<typeof setTimeout>>(undefined)];
  const [sent, search] = [useRef<string>(undefined), useRef(onSearch)];
  search.current = onSearch;
  const send = (): void => {
    clearTimeout(timer.current);
    sent.current = input.current?.value.trim() ?? "";
    search.current(sent.current);
  };
  const sendSoon = (isComposing: boolean): void => {
    clearTimeout(timer.current);
    if (!isComposing) timer.current = setTimeout(send, PAUSE);
  };
  // The field is written only for a query that came from elsewhere, such as a link or Back.
  useLayoutEffect(() => {
    if (input.current && query !== sent.current) input.current.value = query;
    sent.current = query;
  }, [query]);
  useEffect(() => () => clearTimeout(timer.current), []);
  return (
    <search class="library-search">
      <Icon name="search" />
      <input
        ref={input}
        type="search"
        enterKeyHint="search"
        autocomplete="off"
        aria-label={t("搜索资料", "Search the library")}
        placeholder={placeholder}
        onInput={(event) => sendSoon(event.isComposing)}
        onCompositionEnd={() => sendSoon(false)}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && send()}
      />
    </search>
  );
}
