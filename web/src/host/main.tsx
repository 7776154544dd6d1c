import { render } from "preact";
import "../ui/theme.css";
import "./host.css";
import { App } from "./App";
import { learnFacts } from "./api";

void learnFacts();
render(<App />, document.body);
