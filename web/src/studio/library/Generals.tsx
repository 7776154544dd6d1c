import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ShelvedGeneral } from "../../../generated/replies";
import { Icon } from "../../ui/Icon";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { href } from "../route";
import { core } from "../work";
import { Awaited } from "./Awaited";
import { copyIn, isCopying } from "./copying";
import { ExampleCard } from "./ExampleCard";
import { Face, GeneralTiles } from "./GeneralTiles";

/** They outlast a look at one general. Empty for all. */
const [pack, kingdom] = [signal(""), signal("")];

let lastSeen: string | undefined;

export function Generals(): JSX.Element {
  const contents = useLoaded(() => core.call("library_contents", {}), []);
  return <Awaited answer={contents}>{({ generals }) => <Shelves generals={generals} />}</Awaited>;
}

function Shelves({ generals }: { generals: ShelvedGeneral[] }): JSX.Element {
  const packs = [...new Set(generals.map((general) => general.pack))];
  const isWanted = (general: ShelvedGeneral): boolean =>
    [general.pack, ""].includes(pack.value) && [...general.kingdoms, ""].includes(kingdom.value);
  const shown = generals.filter(isWanted);
  useLayoutEffect(() => {
    const tile = lastSeen && document.querySelector<HTMLElement>(`a[href="${href("library", { general: lastSeen })}"]`);
    if (tile) tile.focus();
    lastSeen = undefined;
  }, []);
  return (
    <>
      <Filter label={t("扩展包", "Pack")} choices={packs} chosen={pack} />
      <Filter
        label={t("势力", "Kingdom")}
        choices={[...new Set(generals.flatMap((general) => general.kingdoms))]}
        chosen={kingdom}
      />
      {shown.length === 0 && (
        <p class="library-empty faint">
          {t("这个扩展包里没有这个势力的武将。", "This pack has none of that kingdom.")}
        </p>
      )}
      {[...new Set(shown.map((general) => general.pack))].map((title) => (
        <section key={title} class="stack">
          <h2 class="library-rule">{title}</h2>
          <GeneralTiles generals={shown.filter((general) => general.pack === title)} />
        </section>
      ))}
    </>
  );
}

function Filter({ label, choices, chosen }: { label: string; choices: string[]; chosen: typeof pack }): JSX.Element {
  return (
    <fieldset class="library-filter" aria-label={label}>
      <span class="faint">{label}</span>
      {["", ...choices].map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={chosen.value === choice}
          onClick={() => {
            chosen.value = choice;
          }}
        >
          {choice || t("全部", "All")}
        </button>
      ))}
    </fieldset>
  );
}

export function OneGeneral({ id }: { id: string }): JSX.Element {
  lastSeen = id;
  const answer = useLoaded(async () => {
    const general = (await core.call("library_contents", {})).generals.find((other) => other.id === id);
    if (!general) throw new Error(t("资料里没有这名武将。", "The library has no such general."));
    return { general, skills: await core.call("library_examples", { ids: general.skills.map(({ id }) => id) }) };
  }, [id]);
  return (
    <>
      <a class="library-back" href={href("library")}>
        {t("所有武将", "All generals")}
      </a>
      <Awaited answer={answer}>
        {({ general, skills }) => (
          <>
            <header class="library-general panel">
              <Face general={general} />
              <div>
                <p class="title">{general.title}</p>
                <h1>{general.name}</h1>
                <p class="faint">
                  {general.pack} · {general.summary}
                </p>
              </div>
              <button type="button" class="primary" disabled={isCopying.value} onClick={() => copyIn(general.id)}>
                <Icon name="plus" />
                {t("复制一份来改", "Copy as a start")}
              </button>
            </header>
            {skills.map((skill) => (
              <ExampleCard key={skill.id} example={skill} />
            ))}
          </>
        )}
      </Awaited>
    </>
  );
}
