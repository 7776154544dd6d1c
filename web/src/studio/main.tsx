import { render } from "preact";
import "../ui/theme.css";
import "./studio.css";
import { App } from "./App";
import { resume } from "./keeping/resume";

await resume();
render(<App />, document.body);
