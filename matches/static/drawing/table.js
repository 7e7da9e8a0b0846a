// Draws a view as the API gives it. The page at / and the admin's replay share it; it needs drawing.css.

import { drawCard, drawCards } from "./card.js";
import { classes, fill, html } from "./dom.js";
import { _, ngettext, pgettext, plainList } from "./i18n.js";
import { cardCount, levelName, suitName } from "./names.js";
import { shortTime } from "./times.js";

const PLAYS_UNDER_PILE = 2;
const played = (trick) => trick.filter((turn) => turn.cards?.length);
const nameOf = (view, seat) => view.seats[seat].name ?? _("Seat {number}", { number: seat + 1 });

const group = (kind, label, ...children) =>
  html(`div.${kind}`, { role: "group", "aria-label": label }, children);
const drawPlay = ({ cards }, view) => html("div.pt-play", {}, drawCards(cards, view.options?.deck));
const player = (view, seat) => html("bdi", {}, nameOf(view, seat));
const caption = (words) => html("span.pt-caption", {}, words);

function task({ phase, giving }, seat) {
  // Translators: Each "seat's state" is a tiny tag on a player's seat. This one says that it is their turn.
  if (phase === "play") return pgettext("seat's state", "To play");
  const isDiscard = giving.some((gift) => gift.seat === seat && gift.to === null);
  return isDiscard ? pgettext("seat's state", "To discard") : pgettext("seat's state", "To give");
}

function outIn(place) {
  // Translators: The player was the first to run out of cards.
  if (place === 1) return pgettext("seat's state", "Out 1st");
  if (place === 2) return pgettext("seat's state", "Out 2nd");
  if (place === 3) return pgettext("seat's state", "Out 3rd");
  return pgettext("seat's state", "Out {place}th", { place });
}

function seatState(view, seat) {
  if (view.winners?.includes(seat.seat))
    return seat.forfeited
      ? ["out", pgettext("seat's state", "Forfeited")]
      : ["won", pgettext("seat's state", "Winner")];
  if (seat.place && seat.out_by === "bankruptcy") return ["out", pgettext("seat's state", "Bankrupt")];
  if (seat.place) return ["out", outIn(seat.place)];
  if (view.to_move.includes(seat.seat)) return ["due", task(view, seat.seat)];
  if (view.skipped?.some((skip) => skip.seat === seat.seat))
    return ["skipped", pgettext("seat's state", "Skipped")];
  return view.passed.includes(seat.seat) ? ["passed", pgettext("seat's state", "Passed")] : [];
}

function drawSeat(view, seat, { hands, titleNames }) {
  const [state, words] = seatState(view, seat);
  const hand = hands?.[seat.seat];
  const title = seat.title && (titleNames?.[seat.title] ?? seat.title.replace("_", " "));
  const name = nameOf(view, seat.seat);
  const standIn = seat.bot && seat.user_id;
  const label = cardCount(seat.cards_left);
  const left = html("span.pt-left", { role: "img", "aria-label": label }, drawCard(null), seat.cards_left);
  // Translators: Points, as short as they can be written.
  const score = ngettext("{count} pt", "{count} pts", seat.score);
  return html(
    "div.pt-seat",
    { class: classes({ [`pt-${state}`]: state }), role: "group", "aria-label": name, "data-seat": seat.seat },
    words && html("span.pt-state", {}, words),
    html("bdi.pt-name", { title: name }, name),
    title && html("span.pt-title", { "data-title": seat.title }, title),
    standIn && !view.paused && html("span.pt-title", {}, pgettext("seat's state", "bot is playing")),
    seat.away_until &&
      !seat.bot &&
      html("span.pt-title.pt-away", {}, _("away until {time}", { time: shortTime(seat.away_until) })),
    seat.bot && !standIn && !title && html("span.pt-title.pt-level", {}, levelName(seat.bot)),
    html("span.pt-counts", {}, left, html("span.pt-score", {}, score)),
    hand?.length > 0 && html("div.pt-hand", {}, drawCards(hand, view.options?.deck)),
  );
}

function effects(view) {
  const suits = view.suit_lock?.map((suit) => suitName(suit, view.options?.deck ?? "french"));
  const all = [
    view.revolution && _("Revolution"),
    view.reversed !== view.revolution &&
      (view.revolution ? _("High wins this trick") : _("Low wins this trick")),
    view.direction < 0 && `↺ ${_("Anticlockwise")}`,
    // Translators: The rule by which each play must be exactly one rank higher is in force.
    view.conseq && _("Conseq"),
    // Translators: The trick is locked to these suits.
    suits && _("Locked: {suits}", { suits: plainList(suits) }),
  ];
  const tags = all.filter(Boolean).map((words) => html("span", {}, words));
  return html("div.pt-effects", {}, tags);
}

function drawPile(view) {
  const earlier = played(view.trick).slice(0, -1).slice(-PLAYS_UNDER_PILE);
  const under = earlier.map((turn) => drawPlay(turn, view));
  // Translators: Names the cards on the table, which the next play must beat.
  const top = group("pt-pile", _("To beat"), drawPlay(view.pile, view));
  return [group("pt-under", _("Earlier in this trick"), under), top, caption(player(view, view.pile.seat))];
}

function drawClearTable(view) {
  const last = view.phase === "play" && played(view.last_trick).at(-1);
  if (!last) return html("div.pt-empty", {}, { swap: _("The swap"), play: _("First lead") }[view.phase]);
  const words = _("{name} took the trick", { name: player(view, last.seat) });
  return [group("pt-taken", _("Last trick"), drawPlay(last, view)), caption(words)];
}

/**
 * Fill `container` with the table. The viewer sits at the bottom, and the seats follow clockwise.
 * `hands` (by seat, null for a hidden one) are shown face up. `view.you` may be null.
 */
export function drawTable(container, view, shown = {}) {
  const first = view.you?.seat ?? 0;
  const inTurn = [...view.seats.slice(first), ...view.seats.slice(0, first)];
  const [viewer, ...others] = inTurn.map((seat) => drawSeat(view, seat, shown));
  const side = Math.floor(others.length / 3);
  const kinds = {
    "pt-open": shown.hands,
    "pt-reversed": view.reversed,
    "pt-sides": side,
    "pt-crowd": side > 1,
  };
  const felt = html(
    "div.pt-felt",
    { class: classes(kinds) },
    html("div.pt-bottom", {}, viewer),
    html("div.pt-west", {}, others.slice(0, side)),
    html("div.pt-top", {}, others.slice(side, others.length - side)),
    html("div.pt-east", {}, others.slice(others.length - side)),
    html("div.pt-middle", {}, effects(view), view.pile ? drawPile(view) : drawClearTable(view)),
  );
  fill(container, group("pt-table", _("The table"), felt));
}
