// The page that `sgs trace --html` and `sgs replay --html` write. Its template is `cli/src/commands/page/page.html`.

import { render } from "preact";
import "../ui/theme.css";
import { lang } from "../ui/language";
import { Stepper, type Steps } from "./Stepper";

// Importing `lang` has by now changed the page's own `lang`.
const page = document.getElementById("page") as HTMLElement;
lang.value = page.lang === "zh" ? "zh" : "en";
page.style.height = "100dvh";

const steps: Steps = JSON.parse(document.getElementById("steps")?.textContent ?? "");
// An address that ends in #12 opens at step 12.
const first = (Number.parseInt(location.hash.slice(1), 10) || 1) - 1;

render(
  <Stepper steps={steps} first={first}>
    <h1>{document.title}</h1>
  </Stepper>,
  page,
);
