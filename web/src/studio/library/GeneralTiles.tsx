import type { JSX } from "preact";
import type { ShelvedGeneral } from "../../../generated/replies";
import { Portrait } from "../../table/Portrait";
import { tint } from "../../table/reading";
import { t } from "../../ui/language";
import { href } from "../route";

export function Face({ general }: { general: ShelvedGeneral }): JSX.Element {
  const { name, kingdoms, tints } = general;
  return (
    <span class="library-face" style={tint(general, kingdoms[0])}>
      <Portrait general={name} glossary={{ tints, generals: { [name]: general } }} />
      <span>{kingdoms.join("")}</span>
    </span>
  );
}

interface Props {
  generals: ShelvedGeneral[];
  /** For generals of several packs. */
  namesPacks?: boolean;
}

export function GeneralTiles({ generals, namesPacks }: Props): JSX.Element {
  return (
    <ul class="library-tiles">
      {generals.map((general) => (
        <li key={general.id}>
          <a href={href("library", { general: general.id })}>
            <Face general={general} />
            <span class="words">
              <strong>{general.name}</strong>
              <small>{namesPacks ? general.pack : t(`${general.hp} 体力`, `${general.hp} HP`)}</small>
              <span>{general.skills.map(({ name }) => name).join(" ")}</span>
            </span>
          </a>
        </li>
      ))}
    </ul>
  );
}
