// The review of your own play, as the replay steps through it.

import { fill, html } from "../../drawing/dom.js";
import { _, ngettext } from "../../drawing/i18n.js";
import { Problem, get, sleep } from "../api.js";
import { button, tell } from "../ui.js";
import { drawSentence } from "./story.js";

const POLL_MS = 2000;

function summary({ choices, mistakes, left_out }) {
  if (!choices) return _("You made no choice that could be reviewed.");
  const sentences = [
    ngettext("{count} choice of yours was reviewed.", "{count} choices of yours were reviewed.", choices),
    mistakes.length
      ? ngettext(
          "There is {count} costly move to see.",
          "There are {count} costly moves to see.",
          mistakes.length,
        )
      : _("No move was clearly worse than the hard bot's."),
    left_out > 0 && _("In a match this long, only your last moves are reviewed."),
  ];
  return sentences.filter(Boolean).join(" ");
}

export class Review {
  #words = html("div", { role: "status" });
  #next = button("", () => this.goTo(this.#following().step - 1), "small", { hidden: true });
  node = html("div.coach.review", {}, this.#words, this.#next);
  #state = _("Reviewing your play…");
  #mistakes = [];
  #step = 0;

  /** `goTo(step)` moves the replay. A mistake is shown at the step before its own, where you had to choose. */
  constructor(path, deck, signal, goTo) {
    Object.assign(this, { deck, goTo });
    this.#fetch(path, signal);
  }

  /** The mistake that is about to be made, if any. */
  get mistake() {
    return this.#mistakes.find(({ step }) => step === this.#step + 1);
  }

  show(step = this.#step) {
    this.#step = step;
    const { mistake } = this;
    tell(this.#words, mistake ? this.#explain(mistake) : html("p", {}, this.#state));
    this.#next.hidden = this.#mistakes.length === (mistake ? 1 : 0);
    fill(this.#next, mistake ? _("Next") : _("Show me"));
  }

  #explain(mistake) {
    const [number, total] = [this.#mistakes.indexOf(mistake) + 1, this.#mistakes.length];
    const title = _("Costly move {number} of {total}", { number, total });
    return [
      html("p", {}, html("b", {}, title)),
      html("p", {}, drawSentence(mistake, this.deck)),
      html("p", {}, html("small", {}, _("Judged only from what you could see."))),
    ];
  }

  #following() {
    return this.#mistakes.find(({ step }) => step > this.#step + 1) ?? this.#mistakes[0];
  }

  async #fetch(path, signal) {
    try {
      while (!signal.aborted) {
        const review = await get(`${path}/review`);
        if (review.mistakes) {
          this.#mistakes = review.mistakes.toSorted((a, b) => a.step - b.step);
          return this.#setState(summary(review));
        }
        this.#setState(
          _("Reviewing your play: move {number} of {total}…", {
            number: review.done + 1,
            total: review.moves,
          }),
        );
        await sleep(POLL_MS);
      }
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      this.#setState([_("Your play cannot be reviewed just now."), " ", error.message]);
    }
  }

  #setState(state) {
    this.#state = state;
    this.show();
  }
}
