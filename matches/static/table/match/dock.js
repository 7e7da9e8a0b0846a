// What is under the table: what you are asked, your hand, your plan, and the two buttons.

import { drawChip } from "../../drawing/card.js";
import { fill, html } from "../../drawing/dom.js";
import { _, ngettext, pgettext } from "../../drawing/i18n.js";
import { get, post, put, remove } from "../api.js";
import { button, pair, tell } from "../ui.js";
import { person, secondsUntil, timeLeft, waitingFor } from "../words.js";
import { chooser, declare } from "./choosing.js";
import { Coach } from "./coach.js";
import { Hand } from "./hand.js";
import { Planner } from "./planner.js";

const URGENT_SECONDS = 15;
const REST_MS = 1000;

const offer = (label, run, when = true, isReady = false) => ({ label, run: when ? run : null, isReady });
const only = (label, run, when = true) => [null, offer(label, run, when, when)];

/** The prompt and the button for cards that you owe. */
function giving({ you, seats, giving: gifts }) {
  const { to, why } = gifts.find(({ seat }) => seat === you.seat);
  const count = you.must_give;
  if (to === null)
    return {
      words: ngettext("Your turn: discard {count} card", "Your turn: discard {count} cards", count),
      label: ngettext("Discard {count} card", "Discard {count} cards", count),
    };
  const name = person(seats[to].name);
  const words =
    why === "swap"
      ? ngettext("Your turn: give back {count} card", "Your turn: give back {count} cards", count)
      : ngettext("Give {count} card to {name}", "Give {count} cards to {name}", count, { name });
  return { words, label: ngettext("Give {count} card", "Give {count} cards", count) };
}

function prompt(view, canPlay) {
  const { you, seats, to_move, options } = view;
  const chips = (cards) => cards.map((card) => drawChip(card, options.deck));
  if (view.paused) return _("Paused until someone comes back");
  if (seats[you.seat].bot) return _("A bot is playing for you");
  if (you.must_give) return giving(view).words;
  if (you.order?.cards.length)
    return _("Next you play {cards} if you can", { cards: chips(you.order.cards) });
  if (you.order) return _("You pass for this trick");
  if (!view.your_turn) {
    const others = to_move.filter((seat) => seat !== you.seat);
    return others.length ? waitingFor(view, others) : "";
  }
  if (!view.pile) return _("Your turn: lead");
  if (view.on_top) return canPlay ? _("Your turn: play on top, or clear") : _("Your turn: clear the trick");
  return canPlay ? _("Your turn: answer or pass") : _("Your turn: you can only pass");
}

export class Dock {
  #hand = new Hand(() => this.#picked());
  #prompt = html("span", { role: "status" });
  #clock = html("span.clock");
  #actions = [];
  // The same two buttons throughout, so that neither a tap nor the keyboard's place is lost to a redraw.
  #buttons = [0, 1].map((index) => button("", () => this.#press(this.#actions[index])));
  #view;
  #isSettled;
  #rest = null;
  #planner;
  #coach;
  node;

  constructor(feed) {
    this.feed = feed;
    this.#planner = new Planner(
      feed,
      (request) => this.#send(request),
      () => this.#draw(),
    );
    this.#coach = new Coach(feed, this.#hand, () => this.#picked());
    const heading = [
      this.#coach.node,
      html("p.prompt", {}, this.#prompt, this.#clock, this.#coach.hintButton),
    ];
    this.node = html("div.dock", {}, heading, this.#hand.node, pair(this.#buttons), this.#planner.node);
    const ticking = setInterval(() => this.#view && this.#tick(), 1000);
    feed.signal.addEventListener("abort", () => clearInterval(ticking));
  }

  show(view, isSettled) {
    [this.#view, this.#isSettled] = [view, isSettled];
    this.#planner.show(view, isSettled);
    this.#draw();
    this.#coach.show(view, isSettled);
  }

  #draw() {
    const view = this.#view;
    this.#hand.show(view, this.#planner.offer);
    tell(this.#prompt, prompt(view, this.#hand.choices.canPlay));
    this.node.classList.toggle("due", view.your_turn);
    this.#tick();
    this.#drawButtons();
  }

  #tick() {
    const { deadline } = this.#view;
    const isRunning = Boolean(deadline) && this.#isSettled;
    fill(this.#clock, isRunning && timeLeft(deadline));
    this.#clock.classList.toggle("urgent", isRunning && secondsUntil(deadline) < URGENT_SECONDS);
  }

  #drawButtons() {
    this.#actions = this.#choices();
    this.#actions.forEach((action, index) => {
      const control = fill(this.#buttons[index], action?.label);
      control.hidden = !action;
      control.ariaDisabled = !action?.run || this.#rest !== null;
      control.classList.toggle("primary", Boolean(action?.isReady));
    });
  }

  /**
   * A press changes what the buttons do, so they rest until a moment after its answer: a double tap must
   * not make two moves. Picking a card is no part of a double tap, and wakes them.
   */
  async #press({ run }) {
    if (!run || this.#rest) return;
    const rest = (this.#rest = Symbol());
    this.#drawButtons();
    try {
      await run();
    } finally {
      setTimeout(() => this.#rest === rest && this.#wake(), REST_MS);
    }
  }

  #picked() {
    this.#wake();
    this.#coach.draw();
  }

  #wake() {
    this.#rest = null;
    this.#drawButtons();
  }

  /** The two buttons. Each is null, or has a label, an action if it is enabled, and whether it stands out. */
  #choices() {
    const { you, seats, your_turn } = this.#view;
    const { picked } = this.#hand;
    const { feed } = this;
    if (seats[you.seat].bot)
      return only(_("Take my seat back"), () => feed.follow(post(`${feed.path}/reclaim`)));
    if (you.must_give) {
      const give = () => this.#move("give", picked);
      return only(giving(this.#view).label, give, picked.length === you.must_give);
    }
    if (your_turn) {
      const { choices } = this.#hand;
      const ways = choices.ways(picked);
      const mayPass = you.legal_moves.some(({ action }) => action === "pass");
      return [
        offer(
          this.#view.on_top ? pgettext("end the trick", "Clear") : pgettext("button", "Pass"),
          () => this.#move("pass"),
          mayPass,
          !choices.canPlay,
        ),
        offer(
          pgettext("button", "Play"),
          () => this.#play(picked, ways, this.#move),
          picked.length > 0,
          ways.length > 0,
        ),
      ];
    }
    const [left, right] = this.#orderChoices();
    const isOffering = this.#planner.offer && !(picked.length && right?.run);
    return [left, isOffering ? offer(_("Use this plan"), () => this.#planner.accept(), true, true) : right];
  }

  #orderChoices() {
    const { you, seats, to_move, phase } = this.#view;
    const { picked } = this.#hand;
    // Translators: Takes back a move that was ordered in advance.
    if (you.order)
      return [offer(_("Cancel that"), () => this.#send(remove(`${this.feed.path}/order`))), null];
    const waitsForPerson = to_move.some((seat) => !seats[seat].bot);
    if (!this.#isSettled || !waitsForPerson || phase === "swap" || !you.hand.length)
      return [offer(pgettext("button", "Pass")), offer(pgettext("button", "Play"))];
    return [
      offer(_("Pass this trick"), () => this.#order("pass"), !you.locked_out),
      offer(_("Play these next"), () => this.#playNext(picked), !you.locked_out && picked.length > 0),
    ];
  }

  /** Cards that match no legal move are sent all the same: the server says what is wrong with them. */
  #play(cards, ways, send) {
    const { version, options } = this.#view;
    return declare(ways.length ? ways : [cards], options.deck, (way) => send("play", way, version));
  }

  async #playNext(cards) {
    const { results } = await get(`${this.feed.path}/plays`);
    return this.#play(cards, chooser(results, this.#view).ways(cards), this.#order);
  }

  #move = (action, cards, version = this.#view.version) =>
    this.#send(post(`${this.feed.path}/moves`, { version, action, cards }, { repeatable: true }));

  #order = (action, cards, version = this.#view.version) =>
    this.#send(put(`${this.feed.path}/order`, { version, action, cards }));

  async #send(request) {
    await this.feed.follow(request).catch(async (problem) => {
      if (["stale", "not_your_turn", "match_over"].includes(problem.code)) await this.feed.refresh();
      throw problem;
    });
    this.#hand.clear();
    this.#drawButtons();
  }
}
