// What waits for you, and your other matches.

import { drawFan } from "../../drawing/card.js";
import { classes, html } from "../../drawing/dom.js";
import { _, andList, ngettext, pgettext } from "../../drawing/i18n.js";
import { shortTime } from "../../drawing/times.js";
import { get, getAll, getRulesets, ignoreProblem, remove } from "../api.js";
import { drawSentence } from "../match/story.js";
import { listen } from "../stream.js";
import {
  askFirst,
  bar,
  button,
  heading,
  icon,
  iconButton,
  iconLink,
  linkButton,
  pair,
  panel,
  redraw,
  row,
  section,
} from "../ui.js";
import { gameName, outcome, person, roundName, seatNames, terms, timeLeft, waitingFor } from "../words.js";
import { codeButton, invitationWords } from "./join.js";
import { drawTicket, noteTicket, openQuickMatch } from "./quick-match.js";
import { quietHoursSuggestion } from "./quiet-hours.js";
import { footer, playBots } from "./welcome.js";

const DEBOUNCE_MS = 400;
const POLL_MS = 30_000; // Open tables are not in the stream.
const MORE_AT_ONCE = 50;
// How many lines each list starts with. `GET /me/home` has as many of its own.
const AT_FIRST = { your_turn: 50, waiting: 50, lobbies: 50, tables: 5, over: 5 };
const PATHS = {
  your_turn: "/matches?your_turn=true&order=activity",
  waiting: "/matches?status=active&your_turn=false&order=activity",
  lobbies: "/matches?status=waiting&order=activity",
  tables: "/tables?",
  over: "/matches?status=finished,cancelled&order=activity",
};

function statusLine(match) {
  if (match.damaged) return pgettext("match", "Damaged");
  const empty = match.seats.filter((seat) => !seat.name).length;
  if (match.status === "waiting")
    return ngettext("Waiting for {count} player", "Waiting for {count} players", empty);
  if (match.status !== "active") return outcome(match, match.seat);
  if (match.paused) return _("Paused until someone comes back");
  if (match.seats[match.seat].bot) return _("A bot has your seat");
  const away = match.seats.find((seat) => seat.away_until && !seat.bot && match.to_move.includes(seat.seat));
  if (away && !match.your_turn)
    return _("{name} is away until {time}", { name: person(away.name), time: shortTime(away.away_until) });
  if (!match.your_turn) return waitingFor(match, match.to_move);
  return match.deadline ? timeLeft(match.deadline) : roundName(match.round);
}

function lastMove({ status, last_move, deck }) {
  return status === "active" && last_move && html("small", {}, drawSentence(last_move, deck));
}

function matchRow(match, rulesets) {
  const others = match.seats.filter((seat) => seat.name && seat.seat !== match.seat);
  const people = others.filter((seat) => seat.user_id).map((seat) => person(seat.name));
  const bots = others.length - people.length;
  const players = [_("You"), ...people, ...(bots ? [ngettext("{count} bot", "{count} bots", bots)] : [])];
  const title = match.name ? person(match.name) : andList(players);
  const note = [rulesets.named(match.ruleset).label, " · ", statusLine(match), lastMove(match)];
  const messages = ngettext("{count} message", "{count} messages", match.unread_messages);
  const unread = match.unread_messages > 0 && html("span.tag", {}, messages);
  return html(
    "a.link",
    { href: `/matches/${match.id}`, class: classes({ due: match.your_turn }) },
    row(title, note, unread, icon("next")),
  );
}

const seeButton = (table) => linkButton(pgettext("button", "See"), `/join/${table.invite_code}`, "small");
const tableNote = (table, rulesets) => [table.name && [person(table.name), " · "], terms(table, rulesets)];

function invitationRow(invitation, rulesets, refresh) {
  const { id, table } = invitation;
  const send = () => remove(`/me/invitations/${id}`).then(refresh);
  const decline = () => askFirst(_("Decline"), _("The table is told that you are not coming."), send);
  const actions = [seeButton(table), iconButton("close", _("Decline"), decline)];
  return row(invitationWords(invitation), tableNote(table, rulesets), actions);
}

function removalRow({ id, name, ruleset }, rulesets, refresh) {
  const dismiss = iconButton("close", _("Dismiss"), () => remove(`/me/invitations/${id}`).then(refresh));
  return row(_("The host removed you"), name ? person(name) : rulesets.named(ruleset).label, dismiss);
}

const playsPeople = ({ your_turn, waiting, lobbies }) =>
  [...your_turn, ...waiting, ...lobbies].some(
    (match) => match.seats.filter((seat) => seat.user_id || !seat.bot).length > 1,
  );

/** Each list has one more than is wanted, if there are more. */
async function load(wanted) {
  const fetchList = (name, most) => getAll(`${PATHS[name]}&limit=${Math.min(most + 1, 200)}`, most + 1);
  const [home, rulesets, tables] = await Promise.all([
    get("/me/home"),
    getRulesets(),
    fetchList("tables", wanted.tables),
  ]);
  const without = (matches, others) => matches.filter(({ id }) => !others.some((other) => other.id === id));
  for (const name of ["your_turn", "waiting", "lobbies"])
    if (wanted[name] > home[name].length && home.counts[name] > home[name].length)
      home[name].push(...without(await fetchList(name, wanted[name]), home[name]));
  const over = without(await fetchList("over", wanted.over + home.results.length), home.results);
  return { ...home, rulesets, tables, over };
}

function drawLists({ rulesets, ticket, ...home }, wanted, { refresh, showMore }) {
  const match = (each) => matchRow(each, rulesets);
  const openTable = (table) =>
    row(seatNames(table, [table.host]), tableNote(table, rulesets), seeButton(table));
  function list(title, name, draw) {
    const hasMore = (home.counts[name] ?? home[name].length) > wanted[name];
    const more = hasMore && button(_("Show more"), () => showMore(name), null, { "data-key": name });
    return home[name].length > 0 && section(title, panel(home[name].slice(0, wanted[name]).map(draw)), more);
  }
  return [
    ticket && drawTicket(ticket, rulesets, refresh),
    home.removals.length > 0 && panel(home.removals.map((each) => removalRow(each, rulesets, refresh))),
    list(_("Your turn"), "your_turn", match),
    list(_("Invitations"), "invitations", (each) => invitationRow(each, rulesets, refresh)),
    list(_("New results"), "results", match),
    list(pgettext("list of matches", "In play"), "waiting", match),
    list(pgettext("list of matches", "Not started"), "lobbies", match),
    list(_("Open tables"), "tables", openTable),
    list(pgettext("list of matches", "Over"), "over", match),
  ];
}

export async function homeScreen(_parameter, signal) {
  const lists = html("div.stack.roomy");
  const suggestion = await quietHoursSuggestion();
  const wanted = { ...AT_FIRST };
  let ticket, timer;
  let [begun, drawn] = [0, 0]; // A slow answer must not replace a later one.

  async function refresh() {
    const number = ++begun;
    const home = await load(wanted);
    if (signal.aborted || number < drawn) return;
    drawn = number;
    noteTicket((ticket = home.ticket));
    document.title = home.badge ? `(${home.badge}) ${gameName()}` : gameName();
    navigator.setAppBadge?.(home.badge).catch(() => {});
    redraw(lists, playsPeople(home) && suggestion, drawLists(home, wanted, { refresh, showMore }));
  }
  function showMore(name) {
    wanted[name] += MORE_AT_ONCE;
    return refresh();
  }
  function refreshSoon() {
    timer ??= setTimeout(async () => {
      timer = null;
      if (!signal.aborted) await refresh().catch(ignoreProblem);
    }, DEBOUNCE_MS);
  }

  const poll = setInterval(() => document.hidden || refreshSoon(), POLL_MS);
  signal.addEventListener("abort", () => clearInterval(poll));
  for (const type of ["change", "gone", "invitation", "invitation_gone", "talk"])
    listen(type, refreshSoon, signal);
  await refresh();
  const links = [
    iconLink("scores", _("Standings"), "/standings"),
    iconLink("person", _("Account"), "/account"),
  ];
  const start = html(
    "div.stack",
    {},
    button(_("Play the bots"), playBots, "gold"),
    linkButton(_("New match"), "/new"),
  );
  const findPlayers = button(_("Find players"), () => openQuickMatch(ticket));
  return html(
    "div.page",
    {},
    bar(heading(gameName()), links),
    html("div.hero.compact", {}, drawFan(), start),
    pair(findPlayers, codeButton()),
    lists,
    footer(),
  );
}
