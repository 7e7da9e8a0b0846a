// The line about your plan, under the hand. In a slow match it also holds the draft that one tap accepts.

import { fill, html } from "../../drawing/dom.js";
import { N_, _, pgettext } from "../../drawing/i18n.js";
import { without } from "../../drawing/names.js";
import { get, ignoreProblem, put, remove } from "../api.js";
import { button, tell } from "../ui.js";
import { chooser } from "./choosing.js";
import { PlanEditor } from "./plan-editor.js";
import { answerCards, insertByStrength } from "./plan.js";

const SLOW_SECONDS = 3600;
// Translators: "It" is the player's plan, here and in the sentences near by.
const WAKING = N_("Someone is nearly out, so it asks whenever you can play.");

function mayPlan({ you, seats, phase, turn_seconds }) {
  const others = seats.filter(({ seat, bot, place }) => seat !== you.seat && !bot && !place);
  if (phase === "swap" || seats[you.seat].bot || !you.hand.length) return false;
  return Boolean(you.plan) || (turn_seconds >= SLOW_SECONDS && others.length > 0);
}

const isWaking = ({ wake_at }, { seats, you }) =>
  seats.some(({ seat, place, cards_left }) => seat !== you.seat && !place && cards_left <= wake_at);

const isOrderForOneTrick = ({ reversed, revolution }) => reversed !== revolution;

function promise(offer, view) {
  if (isWaking(offer, view)) return WAKING();
  if (isOrderForOneTrick(view)) return _("It plays as marked while this trick's order of ranks lasts.");
  return _("It takes your turns as marked, and passes if nothing fits.");
}

/** A heading, if it has one, and a sentence. */
function note(view, offer) {
  const { plan, plan_outdated, asked_because } = view.you;
  if (asked_because) return [null, asked_because.detail];
  if (offer && !plan) return [_("Leave a plan?"), promise(offer, view)];
  if (!plan) return [null, _("With a plan you are asked less often.")];
  if (plan_outdated)
    return [offer ? _("Plan again?") : _("Your plan is paused."), _("The order of the ranks has changed.")];
  if (offer) return [_("Update your plan?"), _("The last play left some cards out of it.")];
  return [_("Your plan is on."), isWaking(plan, view) ? WAKING() : _("It asks you when it needs you.")];
}

export class Planner {
  #words = html("span", { role: "status" });
  #change = button("", () => this.#edit(), "small");
  node = html("div.planner", { hidden: true }, this.#words, this.#change);
  #view;
  #isSettled;
  #settled;
  #editor;
  #draft = { key: null, body: null };
  /** The cards that the plan had a use for until a move broke up their play. */
  #stranded = [];
  /** The hand with which the player dropped their plan. They are offered no other until it changes. */
  #declined;

  /** `send(request)` shows the view that a request answers with. `onChange()` tells of a new offer. */
  constructor(feed, send, onChange) {
    Object.assign(this, { feed, send, onChange });
  }

  /** The plan that is on offer, or null. */
  get offer() {
    const { key, body } = this.#draft;
    const { you, ranks } = this.#view;
    if (!body || key !== this.#wantedDraft()) return null;
    if (!you.plan) return body;
    if (you.plan_outdated) return { ...body, otherwise: you.plan.otherwise, wake_at: you.plan.wake_at };
    const added = body.answers.filter(
      ({ cards }) => without(this.#stranded, cards).length < this.#stranded.length,
    );
    const answers = added.reduce((plays, play) => insertByStrength(plays, play, ranks), you.plan.answers);
    return { ...you.plan, answers };
  }

  show(view, isSettled) {
    this.#view = view;
    this.#isSettled = isSettled;
    if (isSettled) {
      this.#findStranded(view);
      this.#editor?.show(view);
    }
    this.#fetchDraft();
    this.#draw();
  }

  accept() {
    const { version, you } = this.#view;
    return this.#save({ ...this.offer, version, revision: you.revision });
  }

  #draw() {
    const { plan, asked_because } = this.#view.you;
    this.#change.hidden = !mayPlan(this.#view);
    this.node.hidden = this.#change.hidden && !asked_because;
    const { offer } = this;
    const [heading, sentence] = note(this.#view, offer);
    tell(this.#words, heading && [html("b", {}, heading), " "], sentence);
    fill(this.#change, plan || offer ? _("Change") : pgettext("button", "Plan"));
    this.#change.ariaLabel = plan || offer ? _("Change the plan") : _("Make a plan");
    this.node.classList.toggle("asking", Boolean(asked_because));
  }

  #findStranded(view) {
    const { hand, plan } = view.you;
    const before = this.#settled?.you;
    this.#settled = view;
    if (!plan || !before?.plan) this.#stranded = [];
    else if (hand.length < before.hand.length) {
      const unplanned = without(hand, answerCards(plan));
      const kept = without(before.hand, [...answerCards(before.plan), ...this.#stranded]);
      this.#stranded = without(unplanned, kept);
    }
  }

  /** A key for the draft to offer now, which depends on the hand and the ranks alone. Null for no offer. */
  #wantedDraft() {
    const view = this.#view;
    const { you, round, ranks, your_turn, turn_seconds } = view;
    const key = [round, you.hand, ranks].join(" ");
    if (!this.#isSettled || your_turn || !(turn_seconds >= SLOW_SECONDS) || !mayPlan(view)) return null;
    if (!you.plan) return String(you.hand) === this.#declined ? null : key;
    // An order that lasts for one trick is no reason to give up a plan.
    if (you.plan_outdated) return isOrderForOneTrick(view) ? null : key;
    return this.#stranded.length ? key : null;
  }

  async #fetchDraft() {
    const key = this.#wantedDraft();
    if (key === null || key === this.#draft.key) return;
    const draft = (this.#draft = { key, body: null });
    draft.body = await get(`${this.feed.path}/plan/draft`).catch(ignoreProblem);
    if (!draft.body) draft.key = null; // The next view tries again.
    this.#draw();
    this.onChange();
  }

  async #edit() {
    const { path } = this.feed;
    const view = this.feed.latest;
    const [start, plays] = await Promise.all([
      this.offer ?? view.you.plan ?? get(`${path}/plan/draft`),
      get(`${path}/plays`),
    ]);
    // If the plan is changed on another device meanwhile, the first try is refused and the player is told.
    let { revision } = view.you;
    const closing = (send) => async (body) => {
      this.#editor = null; // What the new plan sets off at once is no change behind the sheet.
      try {
        await send(body);
        editor.close();
      } finally {
        revision = this.feed.latest.you.revision;
        this.#editor = editor;
        editor.show(this.feed.latest);
      }
    };
    const save = closing((body) => this.#save({ ...body, revision }));
    const drop = view.you.plan && closing(() => this.#drop(revision));
    const editor = new PlanEditor(start, view, chooser(plays.results, view).ways, { save, drop });
    this.#editor = editor;
    editor.show(this.feed.latest);
  }

  async #save(body) {
    await this.send(put(`${this.feed.path}/plan`, body));
    this.#stranded = [];
    this.#draw();
    this.onChange();
  }

  #drop(revision) {
    this.#declined = String(this.#view.you.hand);
    return this.send(remove(`${this.feed.path}/plan?revision=${revision}`));
  }
}
