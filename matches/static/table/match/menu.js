// All that can be done in a match besides moving.

import { html } from "../../drawing/dom.js";
import { N_, _, ngettext } from "../../drawing/i18n.js";
import { fullTime } from "../../drawing/times.js";
import { get, patch, post, remove } from "../api.js";
import { pushSwitch } from "../push.js";
import {
  button,
  confirmButton,
  go,
  iconButton,
  panel,
  paragraph,
  row,
  section,
  sheet,
  toggle,
} from "../ui.js";
import { person, seatNames } from "../words.js";
import { tipsSwitch } from "./coach.js";
import { nameButton } from "./lobby.js";
import { openPlayer } from "./safety.js";
import { talkNoticeSwitch } from "./talk.js";

const LEAVING = N_(
  "A bot plays for you until you take your seat back. If it moves, the match counts as your loss.",
);

async function openRules({ path }) {
  const { label, rules } = await get(`${path}/rules`);
  const line = ({ text, house_rule }) =>
    html("li", {}, text, house_rule && html("span.tag", {}, _("House rule")));
  const parts = [...Map.groupBy(rules, (rule) => rule.section)];
  const part = ([title, sentences]) => section(title, html("ul.rules", {}, sentences.map(line)));
  sheet(_("Rules: {game}", { game: label }), parts.map(part));
}

export const cancelButton = (feed) =>
  confirmButton(_("Cancel the match"), _("It ends now, with no winner."), () =>
    feed.follow(post(`${feed.path}/cancel`)),
  );

/** What stands over the table while the match is paused, or a request to cancel it is open or was refused. */
export function drawNotice(view, feed) {
  const { status, you, seats, wanting_to_cancel: asking, cancel_declined_by: decliner } = view;
  const strip = (words, ...actions) => html("div.notice", { role: "status" }, paragraph(words), actions);
  if (status !== "active" || view.damaged) return null;
  if (view.paused) {
    const time = fullTime(view.expires_at);
    return strip(
      _("Nobody is playing this match. Unless someone comes back, it is cancelled on {time}.", { time }),
    );
  }
  if (seats[you.seat].bot) return null;
  const askedKey = `president.asked.${view.id}`; // Only those who asked need to hear of a refusal.
  if (asking.includes(you.seat)) {
    localStorage.setItem(askedKey, "yes");
    return strip(_("You have asked to cancel. Play goes on until everyone agrees."));
  }
  if (asking.length === 0) {
    if (decliner === null || decliner === you.seat) localStorage.removeItem(askedKey);
    if (!localStorage.getItem(askedKey)) return null;
    const dismiss = iconButton("close", _("Dismiss"), () => {
      localStorage.removeItem(askedKey);
      node.remove();
    });
    const node = strip(_("{name} said no to cancelling.", { name: seatNames(view, [decliner]) }), dismiss);
    return node;
  }
  const send = (action) => () => feed.follow(post(`${feed.path}/${action}`, {}, { repeatable: true }));
  return strip(
    ngettext("{names} asked to cancel.", "{names} asked to cancel.", asking.length, {
      names: seatNames(view, asking),
    }),
    confirmButton(
      _("Agree"),
      _("Once everyone agrees, the match ends with no winner."),
      send("cancel"),
      "small",
    ),
    button(_("Say no"), send("cancel/decline"), "small"),
  );
}

function waysToEnd({ you, seats, host, options, last_round, wanting_to_cancel: asking }, feed) {
  const send = (action) => feed.follow(post(`${feed.path}/${action}`));
  const ask = (wanted) => (wanted ? send("cancel") : feed.follow(remove(`${feed.path}/cancel`)));
  const leave = () => post(`${feed.path}/leave`).then(() => go("/"));
  const others = seats.filter(({ seat, bot }) => !bot && seat !== you.seat);
  const mayCallLast = options.rounds === null && last_round === null && host === you.seat;
  return [
    mayCallLast &&
      confirmButton(_("Make this round the last"), _("The match ends with this round."), () =>
        send("last-round"),
      ),
    others.every(({ seat }) => asking.includes(seat))
      ? cancelButton(feed)
      : panel(
          toggle(
            _("Ask to cancel the match"),
            asking.includes(you.seat),
            ask,
            _("It ends once everyone has asked."),
          ),
        ),
    others.length > 0 && confirmButton(_("Leave the match"), LEAVING(), leave),
  ];
}

export async function openMenu(feed) {
  const view = feed.latest;
  const { you, status } = view;
  const people = view.seats.filter((seat) => seat.user_id && seat.seat !== you.seat);
  const autoPass = (auto_pass) => feed.follow(patch(`${feed.path}/seat`, { auto_pass }));
  const safetyButton = (seat) => button(_("Block or report"), () => openPlayer(seat, view.id), "small");
  sheet(
    _("This match"),
    view.hints && paragraph(_("Everyone at this table may ask for hints, so the match is not rated.")),
    button(_("Read the rules"), () => openRules(feed)),
    ["waiting", "active"].includes(status) &&
      panel(
        toggle(
          _("Pass when I cannot play"),
          you.auto_pass,
          autoPass,
          _("The others may notice how quick it is."),
        ),
        status === "active" && tipsSwitch(),
        await pushSwitch(),
      ),
    status === "active" && view.host === you.seat && nameButton(view, feed),
    people.length > 0 && panel(await talkNoticeSwitch()),
    people.length > 0 && panel(people.map((seat) => row(person(seat.name), null, safetyButton(seat)))),
    status === "active" && !view.damaged && !view.seats[you.seat].bot && waysToEnd(view, feed),
  );
}
