// The panel beside the table: the current move with its timing, legal moves and notices, and the round's log.

import { drawCards } from "../drawing/card.js";
import { fill, html } from "../drawing/dom.js";
import { load, linkTo, outline } from "./server.js";

const NOTICES_KEPT_DAYS = 30;
const UNREACHED = {
  turned_off: "As their settings stand now, the player has turned these notices off.",
  no_address: "As things stand now, the player has no device, webhook or verified address to send one to.",
  disabled: "The player's account is now disabled.",
  deleted: "The account has been deleted, and its notices with it.",
};
const UNITS = [
  ["d", 86400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
];

/** The two largest units, as in "1 h 12 min". */
function duration(seconds) {
  if (seconds < 9.95) return `${Number(seconds.toFixed(1))} s`;
  const whole = Math.round(seconds);
  const amounts = UNITS.map(([unit, size], index) => [
    Math.floor((whole % (UNITS[index - 1]?.[1] ?? Infinity)) / size),
    unit,
  ]);
  const first = amounts.findIndex(([amount]) => amount);
  return amounts
    .slice(first, first + 2)
    .filter(([amount]) => amount)
    .flat()
    .join(" ");
}

const CLOCK = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "medium", timeZone: "UTC" });

const timestamp = (time) => `${CLOCK.format(new Date(time))} UTC`;

const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const causeTag = (move) => html("span.tag", { "data-cause": move.cause }, move.label);
const fact = (name, ...children) => [html("dt", {}, name), html("dd", {}, children)];
const spelled = (move) => `${move.action} ${move.cards?.join(" ") ?? ""}`.trim();

function drawMove(move, view, made) {
  const cards = move.cards && drawCards(move.cards, view.options.deck);
  return html(
    "span.option",
    { class: made && spelled(made) === spelled(move) && "made" },
    cards ?? html("b", {}, "Pass"),
  );
}

function legalMoves(turn, view) {
  const moves = turn.legal_moves;
  const options = html(
    "div.options",
    {},
    moves.map((each) => drawMove(each, view, turn)),
  );
  const note =
    !view.suits_matter &&
    moves.length > 1 &&
    html("small", {}, "Suits do not matter here, so each play is listed in one suit only.");
  return moves.length > 0 && fact(count(moves.length, "legal move"), options, note);
}

function owedFact({ owed }) {
  if (!owed) return null;
  const cards = count(owed.count, "card");
  const what =
    owed.to === null
      ? `${cards} to discard.`
      : [`${cards} to `, html("bdi", {}, outline.names[owed.to]), "."];
  return fact("Owed", what, owed.rule && html("small", {}, owed.rule));
}

function planFacts({ answers, leads, otherwise, wake_at }, view) {
  const drawn = (cards, ask) =>
    html("span.option", {}, drawCards(cards, view.options.deck), ask && html("b", {}, " Ask"));
  const list = (name, plays) => plays.length > 0 && fact(name, html("div.options", {}, plays));
  return [
    list(
      "Planned answers",
      answers.map(({ cards, ask }) => drawn(cards, ask)),
    ),
    list(
      "Planned leads",
      leads.map((cards) => drawn(cards)),
    ),
    fact(
      "If none fits",
      otherwise === "pass" ? "Pass." : "Ask.",
      wake_at > 0 && html("small", {}, `Asks once another player is down to ${count(wake_at, "card")}.`),
    ),
  ];
}

function drawNotice(notice) {
  const words = `${notice.title}, by ${notice.channel}`;
  return html(
    "p",
    {},
    html("span.tag", { "data-status": notice.status }, notice.fate),
    " ",
    notice.url ? html("a", { href: notice.url }, words) : words,
    html(
      "small",
      {},
      `Written ${timestamp(notice.at)}`,
      notice.attempts > 1 && `, tried ${notice.attempts} times`,
    ),
  );
}

function whyNoNotice({ unreached }, { seat, seconds }) {
  const [least, most] = outline.notice_delays;
  if (seconds < least) return `Too soon: none is due in a turn's first ${least} seconds.`;
  if (unreached[seat]) return UNREACHED[unreached[seat]];
  if (seconds <= most) return `A player who is online is told only after ${most} seconds.`;
  return "The player can be reached now, but their settings at the time are not stored.";
}

function notices(round, turn, at) {
  const sent = round.notices.filter((notice) => notice.seat === turn.seat && notice.began === turn.began);
  if (sent.length) return fact("Notices", sent.map(drawNotice));
  const old = Date.now() - new Date(at) > NOTICES_KEPT_DAYS * 86_400_000;
  const why = old ? `They are kept for ${NOTICES_KEPT_DAYS} days.` : whyNoNotice(round, turn);
  const isPersons = turn.cause ? turn.cause !== "bot" : !turn.bot;
  return isPersons && turn.seconds > 0 && fact("Notices", "None.", html("small", {}, why));
}

function hint({ seq, view }) {
  const answer = html("div.options");
  async function onclick() {
    fill(answer, "Thinking…");
    try {
      const chosen = await load("hint", { at: seq });
      fill(answer, drawMove(chosen, view), chosen.same ? "The same move." : "A different move.");
    } catch (error) {
      fill(answer, error.message);
    }
  }
  return fact(
    "Hard bot",
    fill(answer, html("button", { id: "hint", type: "button", onclick }, "What would it have done?")),
  );
}

function moveFacts(round, position) {
  const { move, view, at } = position;
  const when = fact(
    "After",
    move.seconds > 0 ? duration(move.seconds) : "No wait",
    html("small", {}, timestamp(at)),
  );
  if (!move.cause) return [owedFact(move), when];
  const level = view.seats[move.seat].bot;
  const maker = fact(
    "Made by",
    causeTag(move),
    " ",
    move.how,
    move.cause === "bot" && level && ` Its level is ${level}.`,
  );
  return [
    maker,
    owedFact(move),
    move.plan && planFacts(move.plan, view),
    when,
    notices(round, move, at),
    hint(position),
    legalMoves(move, view),
  ];
}

function drawWaiting(round, turn, { view, at }) {
  return [
    html(
      "h2",
      {},
      turn.paused ? "Paused, with no person left, at the turn of " : "Now waiting for ",
      html("bdi", {}, outline.names[turn.seat]),
    ),
    html(
      "dl",
      {},
      fact(
        "For",
        duration(turn.seconds),
        turn.deadline && html("small", {}, `Until ${timestamp(turn.deadline)}`),
      ),
      owedFact(turn),
      turn.legal_moves && [notices(round, turn, at), legalMoves(turn, view)],
    ),
  ];
}

export function drawMoment(container, round, index) {
  const position = round.positions[index];
  const [first, ...rest] = position.events;
  const isLatest = index === round.positions.length - 1;
  fill(
    container,
    html(
      "p.where",
      {},
      `Round ${round.number}`,
      position.trick > 0 && ` · trick ${position.trick}`,
      ` · event ${position.seq}`,
    ),
    html("h2", {}, first.text),
    rest.map((event) => html("p", {}, event.text)),
    html("dl", {}, position.move ? moveFacts(round, position) : fact("At", timestamp(position.at))),
    isLatest && round.waiting.map((turn) => drawWaiting(round, turn, position)),
    isLatest &&
      round.cancelled_at && [
        html("h2", {}, "The match was cancelled here."),
        html("small", {}, timestamp(round.cancelled_at)),
      ],
  );
}

function drawLine({ seq, events, move }, seat) {
  return html(
    "li",
    { class: seat != null && events.some((event) => event.seat === seat) && "theirs" },
    linkTo(
      seq,
      seat,
      html(
        "span.told",
        {},
        events.map((event) => html("span", {}, event.text)),
      ),
      move?.cause && move.cause !== "person" && causeTag(move),
      move?.seconds > 0 && html("span.took", {}, duration(move.seconds)),
    ),
  );
}

export function drawLog(container, { positions }, seat) {
  const tricks = [...new Set(positions.map((position) => position.trick))];
  fill(
    container,
    tricks.map((trick) => [
      html("h3", {}, trick ? `Trick ${trick}` : "The deal"),
      html(
        "ol",
        {},
        positions.filter((position) => position.trick === trick).map((each) => drawLine(each, seat)),
      ),
    ]),
  );
}

export function markLog(container, seq) {
  container.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const line = container.querySelector(`[data-at="${seq}"]`);
  line.setAttribute("aria-current", "step");
  // Only the log scrolls: scrollIntoView would take the table off a phone's screen.
  container.scrollTop = line.offsetTop - (container.clientHeight - line.offsetHeight) / 2;
}
