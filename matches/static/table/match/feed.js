// One match as it changes. The server's steps are shown one by one, at a human pace, and then its latest view.

import { get, ignoreProblem, put, sleep } from "../api.js";
import { listen } from "../stream.js";
import { secondsUntil } from "../words.js";
import { getSteps, viewAt } from "./steps.js";

const RECENT = 60;
const HISTORY = 300;
const MOST_ANIMATED = 40;
const PAUSE_MS = { played: 750, passed: 400, skipped: 1400 };
const OTHER_PAUSE_MS = 600;
const CATCH_UP_MS = 7000; // Pauses are shortened so that a backlog takes about this long.
const HURRY_SECONDS = 25;
const MARK_AFTER_MS = 1500;

/** The steps can have grown only if this has changed. */
const progress = ({ version, status, seats }) => [version, status, ...seats.map(({ bot }) => bot)].join();

export class Feed {
  /** The latest steps that have been shown. */
  history = [];
  /** The newest view, which the screen may not have reached. */
  latest;
  #waiting = [];
  #fetched;
  #marked = 0;
  #markTimer;
  #queue = Promise.resolve();
  #isPlaying = false;
  #isSkipping = false;

  /** `show(view, steps, isSettled)` is called for each frame, with the steps that are news. The last is settled. */
  constructor(id, signal, show) {
    Object.assign(this, { path: `/matches/${id}`, signal, show });
    listen("change", ({ view }) => view.id === id && this.#receive(view), signal);
    document.addEventListener("visibilitychange", () => this.#markSoon(), { signal });
    signal.addEventListener("abort", () => this.#mark());
  }

  /** Show the view that a request answers with, unless a later one has come. */
  async follow(request) {
    await this.#receive(await request);
  }

  refresh() {
    return this.follow(get(this.path));
  }

  /** Go straight to the present. */
  skip() {
    this.#isSkipping = this.#isPlaying;
  }

  #receive(view) {
    return (this.#queue = this.#queue.then(() => this.#take(view)).catch(reportError));
  }

  async #take(view) {
    if (view.you.revision < this.latest?.you.revision) return;
    const hasSteps = view.status !== "waiting" && !view.damaged;
    const isBehind = hasSteps && this.#fetched?.progress !== progress(view);
    // If this request fails the view is still right, and the steps come with the next one.
    this.latest = (isBehind && (await this.#fetchSteps().catch(ignoreProblem))) || view;
    this.#play();
  }

  /** Returns the view that they lead to. */
  async #fetchSteps() {
    const isFirst = !this.#fetched;
    const query = isFirst ? `recent=${RECENT}` : `after=${this.#fetched.step}`;
    const { steps, seen, last, view } = await getSteps(this.path, query);
    if (isFirst) {
      this.#marked = seen;
      this.history = steps.filter(({ step }) => step <= seen);
    }
    this.#waiting.push(...steps.filter(({ step }) => !isFirst || step > seen));
    this.#fetched = { step: last, progress: progress(view) };
    return view;
  }

  #pause({ event }) {
    const { your_turn, deadline } = this.latest;
    const isUrgent = your_turn && deadline && secondsUntil(deadline) < HURRY_SECONDS;
    const isUnwatched = document.hidden || matchMedia("(prefers-reduced-motion)").matches;
    if (!event || isUrgent || isUnwatched || this.#isSkipping || this.#waiting.length > MOST_ANIMATED)
      return 0;
    return Math.min(PAUSE_MS[event.type] ?? OTHER_PAUSE_MS, CATCH_UP_MS / (this.#waiting.length + 1));
  }

  /** The next step that is worth a pause, after any that are not. */
  #nextFrame() {
    const steps = [];
    let pause = 0;
    while (this.#waiting.length && !pause) {
      steps.push(this.#waiting.shift());
      pause = this.#pause(steps.at(-1));
    }
    return { steps, pause };
  }

  async #play() {
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    try {
      let shown;
      while (!this.signal.aborted && (this.#waiting.length || shown !== this.latest)) {
        const { steps, pause } = this.#nextFrame();
        const isSettled = !this.#waiting.length;
        this.history = [...this.history, ...steps].slice(-HISTORY);
        shown = isSettled ? this.latest : viewAt(steps.at(-1), this.latest);
        this.show(shown, steps, isSettled);
        if (isSettled) this.#markSoon();
        if (pause && !shown.your_turn) await sleep(pause);
      }
    } finally {
      this.#isPlaying = this.#isSkipping = false;
    }
  }

  /** A run of quick moves is marked once. A result is marked at once, as the home screen lists it until then. */
  #markSoon() {
    clearTimeout(this.#markTimer);
    this.#markTimer = setTimeout(() => this.#mark(), this.latest?.status === "active" ? MARK_AFTER_MS : 0);
  }

  #mark() {
    clearTimeout(this.#markTimer);
    const step = this.history.at(-1)?.step ?? 0;
    if (step <= this.#marked || document.hidden) return;
    this.#marked = step;
    put(`${this.path}/seen`, { step }).catch(ignoreProblem);
  }
}
