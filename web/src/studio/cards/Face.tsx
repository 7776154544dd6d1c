import { createElement, type JSX, type VNode } from "preact";
import { useId, useMemo } from "preact/hooks";
import type { PrintedCard } from "../../../generated/replies";
import { t } from "../../ui/language";
import { pictureAt } from "./stored";
import "./face.css";

interface Props {
  card?: PrintedCard;
  /** From the layout module. Until it comes, the card's back is shown. */
  svg?: string;
  hasFailed?: boolean;
}

/** It is as wide as its container. */
export function Face({ card, svg, hasFailed }: Props): JSX.Element {
  const prefix = `${useId()}-`;
  const drawing = useMemo(
    () => svg && asNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, prefix),
    [svg, prefix],
  );
  const label = card ? t(`${card.name}的牌面`, `The card of ${card.name}`) : t("牌面", "The card");
  return (
    <div class="card-face" role="img" aria-label={label} aria-busy={!drawing && !hasFailed}>
      {drawing || <span>{card?.name}</span>}
    </div>
  );
}

/** As nodes of Preact's, so that only what has changed is touched and no picture flickers. Ids are the page's to share. */
function asNode(element: Element, prefix: string): VNode | null {
  if (element.localName === "title") return null;
  const props: Record<string, string | undefined> = {};
  for (const { name, value } of element.attributes) {
    if (name === "xlink:href") props.href = pictureAt(value)?.url;
    else if (name === "id") props.id = prefix + value;
    else if (name === "class") props["data-part"] = value;
    else if (!name.startsWith("xml")) props[name] = value.replace("url(#", `url(#${prefix}`);
  }
  if (element.localName === "svg") props["aria-hidden"] = "true";
  const isText = element.localName === "text";
  const children = isText ? element.textContent : [...element.children].map((child) => asNode(child, prefix));
  return createElement(element.localName, props, children);
}
