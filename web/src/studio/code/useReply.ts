import { useEffect, useState } from "preact/hooks";
import { lang } from "../../ui/language";
import { describe } from "../report";

/** Both are absent until the job ends. It is asked again when `key` or the language changes. */
export function useReply<R>(ask: () => Promise<R>, key: string): { reply?: R; failure?: string } {
  const [outcome, setOutcome] = useState<{ reply?: R; failure?: string }>({});
  useEffect(() => {
    let isWanted = true;
    ask().then(
      (reply) => isWanted && setOutcome({ reply }),
      (error) => isWanted && setOutcome({ failure: describe(error) }),
    );
    return () => {
      isWanted = false;
    };
  }, [key, lang.value]);
  return outcome;
}
