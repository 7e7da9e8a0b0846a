// Lays out the server's sentences: the line under the table, the history, and what was done for you.

import { drawChip } from "../../drawing/card.js";
import { html } from "../../drawing/dom.js";
import { suitName } from "../../drawing/names.js";
import { clockTime } from "../../drawing/times.js";
import { person } from "../words.js";

const MOST_REMINDERS = 2;

const isMove = ({ event }) => Boolean(event) && ("cause" in event || event.type === "dealt");
const isYours = ({ event, note }, view) => (event ?? note).seat === view.you.seat;
const isByHand = ({ event }) => event?.cause === "person";

/** A move made for you, a turn that you lost, or news of your seat. */
export const isForYou = (step, view) =>
  isYours(step, view) && !isByHand(step) && (isMove(step) || step.event?.type === "skipped" || !step.event);

/** What costs you something if it goes on, and so must not be overlooked. */
export const isMissedTurn = (step, view) =>
  isYours(step, view) && (step.event?.cause === "timeout" || ["timeouts", "staff"].includes(step.note?.why));

export function drawSentence({ parts }, deck) {
  return parts.map(({ text, seat, card, suit }) => {
    if (card) return drawChip(card, deck);
    if (suit) return suitName(suit, deck);
    return seat === undefined ? text : person(text);
  });
}

export const tellAll = (steps, view) =>
  steps.map((step, index) => [
    index > 0 && " ",
    html("span.told", { class: isForYou(step, view) && "for-you" }, drawSentence(step, view.options.deck)),
  ]);

/** In the order given. A time is shown where it differs from the line before. */
export function drawSteps(steps, view) {
  const times = steps.map(({ at }) => clockTime(at));
  const line = (step, index) =>
    html(
      "li",
      { "data-type": step.event?.type ?? "note", class: isForYou(step, view) && "for-you" },
      html("span", {}, drawSentence(step, view.options.deck)),
      times[index] !== times[index - 1] && html("time", { datetime: step.at }, times[index]),
    );
  return html("ol.history", {}, steps.map(line));
}

/** Earlier steps that still matter: your swap until you play, skips that stand, and what was last done for you. */
function reminders(steps, view) {
  const since = (isStart) => steps.slice(steps.findLastIndex(isStart) + 1);
  const isDeal = ({ event }) => event?.type === "dealt";
  const sinceYouPlayed = since(
    (step) => isDeal(step) || (isYours(step, view) && step.event?.type === "played"),
  );
  const skipOf = ({ seat }) =>
    steps.findLast(({ event }) => event?.type === "skipped" && event.seat === seat);
  return [
    ...sinceYouPlayed.filter(({ event }) => event?.type === "gave" && event.cards),
    ...view.skipped.map(skipOf),
    since((step) => isDeal(step) || isByHand(step)).findLast((step) => isForYou(step, view)),
  ].filter(Boolean);
}

/** The last move and what came of it, after the reminders. */
export function tellLatest(history, view) {
  const steps = history.filter(({ note }) => note?.kind !== "warned"); // It is long, and has had a sheet.
  const latest = steps.slice(Math.max(steps.findLastIndex(isMove), 0));
  const earlier = [...new Set(reminders(steps, view))].filter((step) => !latest.includes(step));
  const kept = earlier.slice(-MOST_REMINDERS).sort((a, b) => a.step - b.step);
  return [kept.length > 0 && html("span.earlier", {}, tellAll(kept, view)), " ", tellAll(latest, view)];
}
