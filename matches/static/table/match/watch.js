// A finished match again, with every hand face up and a review of your own play.

import { fill, html } from "../../drawing/dom.js";
import { _, pgettext } from "../../drawing/i18n.js";
import { drawTable } from "../../drawing/table.js";
import { Problem, getRulesets } from "../api.js";
import { bar, button, heading, iconButton, iconLink } from "../ui.js";
import { roundName, setTitle } from "../words.js";
import { Review } from "./review.js";
import { getSteps, viewAt } from "./steps.js";
import { tellAll } from "./story.js";

const STEP_MS = 900;

export async function watchScreen(id, signal) {
  const path = `/matches/${id}`;
  const [{ steps, view }, rulesets] = await Promise.all([getSteps(path, "after=0"), getRulesets()]);
  if (view.status !== "finished")
    throw new Problem({ detail: _("Only a match that was played to its end can be watched.") });
  const titleNames = rulesets.named(view.ruleset).title_names;
  const [title, table, line] = [heading(), html("div.board"), html("p.news", { role: "status" })];
  const max = steps.length - 1;
  const slider = html("input", {
    type: "range",
    max,
    value: 0,
    "aria-label": pgettext("replay's slider", "Move"),
    oninput: () => step(0),
  });
  const play = button(pgettext("replay", "Play"), () => run(!timer), "primary");
  const review = new Review(path, view.options.deck, signal, (wanted) =>
    step(steps.findIndex((each) => each.step === wanted) - slider.valueAsNumber),
  );
  let timer;

  function show() {
    const now = steps[slider.value];
    drawTable(table, viewAt(now, view), { hands: now.table.hands, titleNames });
    fill(title, roundName(now.table.round), html("small", {}, _("Replay")));
    fill(line, html("span", {}, tellAll([now], view)));
    review.show(now.step);
    if (review.mistake) scrollTo(0, document.body.scrollHeight); // Your hand is at the foot of the table.
  }
  function advance() {
    slider.stepUp();
    show();
    if (slider.value === slider.max || review.mistake) run(false);
  }
  function run(isRunning) {
    clearInterval(timer);
    timer = isRunning ? setInterval(advance, STEP_MS) : null;
    fill(play, isRunning ? pgettext("replay", "Pause") : pgettext("replay", "Play"));
  }
  function step(moves) {
    run(false);
    slider.valueAsNumber += moves;
    show();
  }

  signal.addEventListener("abort", () => run(false));
  setTitle(_("Replay"));
  show();
  const back = iconButton("back", _("Step back"), () => step(-1));
  const next = iconButton("next", _("Step on"), () => step(1));
  const controls = html("div.steps", {}, back, play, next);
  return html(
    "div.match.watching",
    {},
    bar(iconLink("back", _("Back to the scores"), path), title),
    html("div.middle", {}, table, html("div.foot.stack", {}, review.node, line, slider, controls)),
  );
}
