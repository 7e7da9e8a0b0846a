// The table's talk: a button that counts what is unread, and the sheet that it opens.

import { fill, html } from "../../drawing/dom.js";
import { _, ngettext, pgettext } from "../../drawing/i18n.js";
import { clockTime } from "../../drawing/times.js";
import { Problem, create, get, ignoreProblem, patch, put } from "../api.js";
import { listen } from "../stream.js";
import { button, icon, sheet, toggle } from "../ui.js";
import { person } from "../words.js";
import { openPlayer } from "./safety.js";

const LONGEST_MESSAGE = 280;
const WAYS = ["push", "email"];

export async function talkNoticeSwitch() {
  const path = "/me/preferences";
  const preferences = await get(path);
  async function change(wanted) {
    const now = await get(path);
    const kinds = (way) => now[way].filter((kind) => kind !== "message").concat(wanted ? ["message"] : []);
    // A way that is off altogether, as after unsubscribing from mail, stays off.
    const inUse = WAYS.filter((way) => now[way].length > 0);
    await patch(path, Object.fromEntries((inUse.length ? inUse : ["push"]).map((way) => [way, kinds(way)])));
  }
  const isOn = WAYS.some((way) => preferences[way].includes("message"));
  return toggle(_("Tell me of unread messages"), isOn, change, _("For all your matches."));
}

export class Talk {
  #messages = new Map();
  #page = null; // The latest answer, for its phrases and its count.
  #earlier = null; // The address of the page before the oldest message held.
  #loads = 0;
  #dialog = null;
  #count = html("span.unread");
  #log = html("ol.messages");
  #scroller = html("div.conversation", { role: "log", "aria-label": _("Messages"), tabindex: 0 }, this.#log);
  #turn = html("p.tag", { role: "status" }, _("It is your turn."));
  #problem = html("p.problem", { role: "alert" });
  #input = html("input", {
    "aria-label": _("Message"),
    placeholder: _("Message"),
    autocomplete: "off",
    enterkeyhint: "send",
    maxlength: LONGEST_MESSAGE,
    dir: "auto",
  });

  constructor(feed, signal) {
    this.feed = feed;
    this.path = `${feed.path}/messages`;
    this.button = button([icon("talk"), this.#count], () => this.#open(), "round talk-button", {
      title: pgettext("the table's chat", "Talk"),
    });
    this.#showCount(0);
    this.#follow(feed.latest);
    listen("change", ({ view }) => view.id === feed.latest.id && this.#follow(view), signal);

    const refresh = () => this.#load().catch(ignoreProblem);
    listen("talk", ({ match_id }) => match_id === feed.latest.id && refresh(), signal);
    // A stream does not repeat what was said before it opened.
    listen("opened", refresh, signal);
    document.addEventListener("visibilitychange", () => this.#markRead(), { signal });
    refresh();
  }

  #follow({ your_turn, status, seats }) {
    this.#turn.hidden = !your_turn; // The sheet covers the table.
    this.button.hidden = status !== "waiting" && seats.filter((seat) => seat.user_id).length < 2;
  }

  async #load() {
    const load = ++this.#loads;
    const page = await get(`${this.path}?newest_first=true`);
    if (load !== this.#loads) return;
    // What was held may have a gap after it, unless the new page overlaps it.
    const oldest = page.results.at(-1)?.seq;
    const joins = page.next && this.#messages.has(oldest);
    const kept = joins ? [...this.#messages].filter(([seq]) => seq < oldest) : [];
    if (!joins) this.#earlier = page.next;
    this.#messages = new Map([...kept, ...page.results.map((message) => [message.seq, message])]);
    this.#page = page;
    this.#showCount(page.unread_messages);
    this.#draw();
    this.#markRead();
  }

  async #loadEarlier() {
    const page = await get(this.#earlier);
    for (const message of page.results) this.#messages.set(message.seq, message);
    this.#earlier = page.next;
    this.#draw();
  }

  #markRead() {
    if (!this.#dialog?.open || document.hidden || !this.#page.unread_messages) return;
    const done = ({ unread_messages }) => this.#showCount(unread_messages);
    put(`${this.path}/read`, { seq: this.#page.results[0].seq }).then(done, ignoreProblem);
  }

  #showCount(count) {
    fill(this.#count, count > 0 && (count > 99 ? "99+" : String(count)));
    this.button.ariaLabel = count
      ? ngettext("Talk, {count} unread", "Talk, {count} unread", count)
      : pgettext("the table's chat", "Talk");
  }

  #drawMessage({ seq, user_id, name, text, created_at }) {
    const { id, seats, you } = this.feed.latest;
    const isOwn = user_id === seats[you.seat].user_id;
    const report = () => openPlayer({ name, user_id }, id, seq);
    const labels = { "aria-label": _("Block or report {name}", { name }), "data-key": seq };
    const time = html("time", { datetime: created_at }, clockTime(created_at));
    return html(
      "li",
      { class: isOwn && "own", "data-seq": seq },
      html("small", {}, html("b", {}, isOwn ? _("You") : person(name)), time),
      html("div", {}, html("p", { dir: "auto" }, text), !isOwn && button("⋯", report, "round", labels)),
    );
  }

  #draw() {
    if (!this.#dialog?.open) return;
    const messages = [...this.#messages.values()].sort((one, other) => one.seq - other.seq);
    const earlier = button(_("Earlier messages"), () => this.#loadEarlier(), "small");
    // Lines that are there already stay, or a screen reader would read them all out again.
    const drawn = new Map([...this.#log.children].map((line) => [Number(line.dataset.seq), line]));
    const lines = messages.map((message) => drawn.get(message.seq) ?? this.#drawMessage(message));
    if (this.#earlier) lines.unshift(html("li.aside", {}, earlier));
    if (!this.#page.results.length) lines.push(html("li.aside", {}, _("Nobody has said anything yet.")));
    for (const line of [...this.#log.children]) if (!lines.includes(line)) line.remove();
    for (const [at, line] of lines.entries())
      if (!line.parentNode) this.#log.insertBefore(line, this.#log.children[at]);
  }

  /** Says whether it was sent. */
  async #say(body) {
    fill(this.#problem);
    try {
      await create(this.path, body);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      fill(this.#problem, error.message);
      return false;
    }
    this.#scroller.scrollTop = 0;
    await this.#load().catch(ignoreProblem);
    return true;
  }

  #composer() {
    const onsubmit = async (event) => {
      event.preventDefault();
      const text = this.#input.value;
      if (!text.trim()) return;
      this.#input.value = "";
      if (!(await this.#say({ text }))) this.#input.value ||= text;
    };
    // Pressing the button must not take the focus, which would put a phone's keyboard away.
    const send = html("button.button.primary", { onmousedown: (event) => event.preventDefault() }, _("Send"));
    return html("form.composer.field", { onsubmit }, this.#input, send);
  }

  async #open() {
    const { phrases, phrases_only } = (this.#page ??= await get(`${this.path}?newest_first=true`));
    const phrase = ({ key, text }) => button(text, () => this.#say({ phrase: key }), "small");
    const group = { class: phrases_only && "all", role: "group", "aria-label": _("Phrases") };
    const choices = html("div.phrases", group, phrases.map(phrase));
    const why = html("small", {}, _("At a table of strangers, only these phrases can be said."));
    fill(this.#problem);
    fill(this.#log);
    const foot = phrases_only ? why : this.#composer();
    this.#dialog = sheet(
      pgettext("the table's chat", "Talk"),
      this.#turn,
      this.#scroller,
      this.#problem,
      choices,
      foot,
    );
    this.#dialog.className = "talk";
    this.#dialog.onclose = () => {
      this.#messages.clear(); // A block, which closes the sheet, takes earlier messages away too.
      this.#load().catch(ignoreProblem);
    };
    this.#draw();
    await this.#load().catch(ignoreProblem);
  }
}
