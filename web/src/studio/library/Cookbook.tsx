import type { JSX } from "preact";
import { t } from "../../ui/language";
import { useLoaded } from "../../ui/loading";
import { href } from "../route";
import { core } from "../work";
import { Awaited } from "./Awaited";
import { ExampleCard } from "./ExampleCard";

export function Cookbook(): JSX.Element {
  const contents = useLoaded(() => core.call("library_contents", {}), []);
  return (
    <Awaited answer={contents}>
      {({ chapters }) => (
        <div class="library-chapters">
          {chapters.map(({ title, recipes }) => (
            <section key={title} class="panel">
              <h2>{title}</h2>
              <ul>
                {recipes.map(({ id, name }) => (
                  <li key={id}>
                    <a href={href("library", { recipe: id })}>{name}</a>
                  </li>
                ))}
              </ul>
            </section>
          ))}
        </div>
      )}
    </Awaited>
  );
}

/** The others of its chapter follow it. */
export function OneRecipe({ id }: { id: string }): JSX.Element {
  const answer = useLoaded(async () => {
    const { chapters } = await core.call("library_contents", {});
    const neighbours = chapters.map(({ recipes }) => recipes.map(({ id }) => id)).find((ids) => ids.includes(id));
    return core.call("library_examples", { ids: [...new Set([id, ...(neighbours ?? [])])] });
  }, [id]);
  return (
    <>
      <a class="library-back" href={href("library", { shelf: "recipes" })}>
        {t("所有配方", "All recipes")}
      </a>
      <Awaited answer={answer}>
        {(recipes) =>
          recipes.map((recipe, index) => [
            index === 1 && (
              <h2 key="others" class="library-rule">
                {t("同类的配方", "More of this kind")}
              </h2>
            ),
            <ExampleCard key={recipe.id} example={recipe} />,
          ])
        }
      </Awaited>
    </>
  );
}
