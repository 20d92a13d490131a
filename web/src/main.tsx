import { render } from "preact";
import { App } from "./app.js";
import "./styles/base.css";
import "./styles/dice.css";
import "./styles/formula.css";
import "./styles/guide.css";
import "./styles/odds.css";
import "./styles/play.css";
import "./styles/roll.css";
import "./styles/tray.css";
import "./styles/choices.css";

render(<App />, document.body);
