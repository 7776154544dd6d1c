import { render } from "preact";
import "../ui/theme.css";
import "./studio.css";
import { App } from "./App";
import { resume } from "./keeping/resume";
import { Unstarted } from "./keeping/Unstarted";

// Not awaited here: a view that is loaded meanwhile imports this module, and would wait for it.
void resume()
  .then(
    () => <App />,
    (error: unknown) => <Unstarted error={error} />,
  )
  .then((page) => {
    document.querySelector(".splash")?.remove();
    render(page, document.body);
  });
