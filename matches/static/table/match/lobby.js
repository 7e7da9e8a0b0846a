// A match that waits for its players.

import { html } from "../../drawing/dom.js";
import { N_, _, pgettext } from "../../drawing/i18n.js";
import { shortTime } from "../../drawing/times.js";
import { get, patch, post, remove } from "../api.js";
import { houseRulesInBrief } from "../screens/house-rules.js";
import { botLevels } from "../screens/new-match.js";
import {
  button,
  closeSheets,
  confirmButton,
  field,
  form,
  go,
  labelled,
  pair,
  panel,
  paragraph,
  redraw,
  row,
  section,
  select,
  sheet,
  toast,
} from "../ui.js";
import { person, terms } from "../words.js";

const ANSWERS = {
  pending: N_("No answer yet"),
  // Translators: Said of a player who turned down an invitation.
  declined: N_("Declined"),
  removed: N_("Removed by the host"),
};

const keeper = (invited, seat) => invited.find((each) => each.seat === seat.seat && each.state === "pending");

export const hasOpenSeat = ({ seats }, invited) => seats.some((seat) => !seat.name && !keeper(invited, seat));

/** `action` is given whoever has a seat, or has it kept for them. */
export function seatList(table, invited, action = () => null) {
  function note(seat) {
    if (seat.away_until) return _("Away until {time}", { time: shortTime(seat.away_until) });
    return seat.bot ? _("Bot") : seat.seat === table.host && _("Host");
  }
  function line(seat) {
    if (seat.name) return row(person(seat.name), note(seat), action(seat));
    const kept = keeper(invited, seat);
    // Translators: Said of a seat.
    if (kept) return row(_("Kept for {name}", { name: person(kept.name) }), ANSWERS.pending(), action(kept));
    const declined = invited.find((each) => each.seat === seat.seat && each.state === "declined");
    const why = declined && _("{name} declined.", { name: person(declined.name) });
    return html("div.row.vacant", {}, labelled(_("Open seat"), why));
  }
  return section(_("At the table"), panel(table.seats.map(line)));
}

function invitation({ invite_code, invite_link }) {
  const onfocus = () => link.select();
  const link = html("input", {
    readonly: true,
    value: invite_link,
    "aria-label": _("Invitation link"),
    onfocus,
  });
  // Browsers offer sharing and the clipboard only over HTTPS, and either may be turned down.
  const share = () =>
    navigator.share({ title: _("Play President with me"), url: invite_link }).catch(() => {});
  const copy = () =>
    navigator.clipboard.writeText(invite_link).then(
      () => toast(_("Link copied.")),
      () => link.focus(),
    );
  const buttons = pair(
    navigator.clipboard && button(_("Copy the link"), copy, "gold"),
    navigator.share && button(_("Share"), share),
  );
  const code = html("p.code", {}, invite_code);
  return html("div.hero", {}, paragraph(_("Send your friends the link, or this code")), code, link, buttons);
}

/** Each line says what the view says, as the server asks nobody twice. */
async function openOpponents(feed) {
  const { results } = await get("/me/opponents");
  const list = html("div");
  async function invite(user_id) {
    await post(`${feed.path}/invitations`, { user_id });
    draw(await get(feed.path));
  }
  function draw({ seats, invited }) {
    const absent = results.filter(({ user_id }) => !seats.some((seat) => seat.user_id === user_id));
    function line({ user_id, name }) {
      const state = invited.find((each) => each.user_id === user_id)?.state;
      return row(
        person(name),
        ANSWERS[state]?.(),
        !state && button(_("Invite"), () => invite(user_id), "small"),
      );
    }
    const nobody = paragraph(_("People you have played with will be listed here."));
    redraw(list, absent.length ? panel(absent.map(line)) : nobody);
  }
  draw(feed.latest);
  sheet(_("Invite"), list);
}

export function nameButton({ name }, feed) {
  const input = { name: "name", value: name, dir: "auto", autocomplete: "off", autofocus: true };
  const save = (values) => feed.follow(patch(feed.path, values)).then(closeSheets);
  const open = () => sheet(_("Name the match"), form(_("Save"), save, field(_("Name of the match"), input)));
  return button(name ? _("Rename the match") : _("Name the match"), open);
}

function openStart(feed, rulesets) {
  let bot = "normal";
  const start = () => feed.follow(post(`${feed.path}/start`, { bot }, { repeatable: true }));
  const skill = select(_("Skill of the bots"), botLevels(rulesets), bot, (level) => (bot = level));
  sheet(_("Start with bots"), form(_("Start"), start, panel(skill)));
}

export function drawLobby(view, feed, rulesets) {
  const isHost = view.host === view.you.seat;
  const isOpen = hasOpenSeat(view, view.invited);
  const asked = view.invited.filter(({ seat, state }) => seat === null && state !== "removed");
  const answer = ({ name, state }) => row(person(name), ANSWERS[state]?.());
  function removeButton({ seat, name, user_id }) {
    const warning = _("{name} loses the seat, and cannot join this match again.", { name: person(name) });
    const send = () => feed.follow(remove(`${feed.path}/players/${user_id}`));
    return (
      isHost &&
      user_id &&
      seat !== view.host &&
      confirmButton(pgettext("a player from the table", "Remove"), warning, send, "small")
    );
  }
  const quit = (action) => () => post(`${feed.path}/${action}`).then(() => go("/"));
  return html(
    "div.page",
    {},
    isOpen
      ? invitation(view)
      : html(
          "div.hero",
          {},
          html("h2", {}, _("Rematch")),
          paragraph(_("Everyone's seat is kept until they answer.")),
        ),
    html("p.aside", {}, terms(view, rulesets), html("br"), _("It starts when the last seat fills.")),
    houseRulesInBrief(view, rulesets),
    seatList(view, view.invited, removeButton),
    asked.length > 0 && section(_("Invitations"), panel(asked.map(answer))),
    isHost && button(_("Start now with bots"), () => openStart(feed, rulesets), "primary"),
    isOpen && button(_("Invite a past opponent"), () => openOpponents(feed)),
    isHost && nameButton(view, feed),
    isHost
      ? confirmButton(_("Cancel the match"), _("The link stops working, for everyone."), quit("cancel"))
      : confirmButton(_("Leave"), _("Someone else may take your seat."), quit("leave")),
  );
}
