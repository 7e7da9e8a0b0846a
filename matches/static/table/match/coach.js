// Help with your turn: a hint, why a dimmed card cannot be played, and each rule when it first matters.

import { drawChip } from "../../drawing/card.js";
import { html } from "../../drawing/dom.js";
import { _ } from "../../drawing/i18n.js";
import { held } from "../../drawing/names.js";
import { get, ignoreProblem } from "../api.js";
import { button, tell, toggle } from "../ui.js";

const WANTED_KEY = "president.tips";
const READ_KEY = "president.tips.read";

const shortScreen = matchMedia("(max-height: 690px)");
const readRules = () => JSON.parse(localStorage.getItem(READ_KEY)) ?? [];

let isNewcomer = null; // Until the server has said.
const wantsRules = () => JSON.parse(localStorage.getItem(WANTED_KEY)) ?? isNewcomer;

export function tipsSwitch() {
  function change(wanted) {
    localStorage.setItem(WANTED_KEY, wanted);
    if (wanted) localStorage.removeItem(READ_KEY);
    dispatchEvent(new Event("tips"));
  }
  const note = _("Each rule once, when it first matters.");
  return toggle(_("Explain the rules as I play"), Boolean(wantsRules()), change, note);
}

function advice({ action, cards = [] }, { options, on_top }) {
  const chips = cards.map((card) => drawChip(card, options.deck));
  if (action === "play") return _("The hard bot would play {cards}.", { cards: chips });
  if (action === "give") return _("The hard bot would give up {cards}.", { cards: chips });
  return on_top ? _("The hard bot would clear the trick.") : _("The hard bot would pass.");
}

export class Coach {
  #words = html("div", { role: "status" });
  #gotIt = button(_("Got it"), () => this.#markRead(), "small");
  node = html("div.coach", { hidden: true }, this.#words, this.#gotIt);
  hintButton = button(_("Hint"), () => this.#askForHint(), "small hint", { hidden: true });
  #view;
  #isSettled;
  #askedAt; // The version for which tips were last fetched.
  #tips;
  #hint;
  #rules = []; // Those on the screen. They stay until they are dismissed, or the player moves.

  /** `onPick()` is called when a hint has picked its cards. */
  constructor(feed, hand, onPick) {
    Object.assign(this, { feed, hand, onPick });
    isNewcomer = null;
    const redraw = () => this.#view && this.draw();
    addEventListener("tips", redraw, { signal: feed.signal });
    shortScreen.addEventListener("change", redraw, { signal: feed.signal });
  }

  show(view, isSettled) {
    const hasMoved = this.#view?.your_turn && (!view.your_turn || view.version !== this.#view.version);
    [this.#view, this.#isSettled] = [view, isSettled];
    if (hasMoved) this.#markRead();
    else this.draw();
  }

  draw() {
    const view = this.#view;
    const current = (answer) => this.#isSettled && answer?.version === view.version && answer;
    const [tips, hint] = [current(this.#tips), current(this.#hint)];
    const dimmed = this.hand.pickedIdle;
    if (this.#isSettled && (dimmed || wantsRules() !== false)) this.#fetchTips();
    if (!wantsRules()) this.#rules = [];
    else if (tips && !this.#rules.length) this.#rules = this.#unread(tips.rules);
    this.#rules = this.#rules.slice(0, shortScreen.matches ? 1 : 2);

    const why = tips && tips.unplayable.find(({ card }) => card === dimmed)?.text;
    const answer = why || (hint && view.your_turn && advice(hint.move, view));
    const lines = (answer ? [answer] : this.#rules.map(({ text }) => text)).map((line) =>
      html("p", {}, line),
    );
    tell(this.#words, lines);
    this.node.hidden = lines.length === 0;
    this.#gotIt.hidden = Boolean(answer);
    this.hintButton.hidden = !(view.your_turn && view.you.may_ask_for_hints);
  }

  /** With its option's value, as another table may have the same rule another way. */
  #name = ({ key }) => `${key}=${this.#view.options[key] ?? ""}`;

  #unread(rules) {
    const read = readRules();
    return rules.filter((rule) => !read.includes(this.#name(rule)));
  }

  #markRead() {
    const read = [...readRules(), ...this.#rules.map(this.#name)];
    if (this.#rules.length) localStorage.setItem(READ_KEY, JSON.stringify(read));
    this.#rules = [];
    this.draw();
  }

  async #fetchTips() {
    const { version } = this.#view;
    if (this.#askedAt === version) return;
    this.#askedAt = version;
    const tips = await get(`${this.feed.path}/tips`).catch(ignoreProblem);
    if (this.#askedAt !== version) return;
    if (!tips) return (this.#askedAt = null);
    [this.#tips, isNewcomer] = [tips, tips.newcomer];
    this.draw();
  }

  async #askForHint() {
    if (this.#hint?.version !== this.#view.version) this.#hint = await get(`${this.feed.path}/hint`);
    if (this.#hint.version !== this.#view.version) return;
    this.hand.pickOnly((this.#hint.move.cards ?? []).map(held));
    this.onPick();
  }
}
