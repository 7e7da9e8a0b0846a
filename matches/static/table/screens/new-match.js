// The form for a new match. The rulesets and options come from `GET /rulesets`.

import { html } from "../../drawing/dom.js";
import { _ } from "../../drawing/i18n.js";
import { levelName } from "../../drawing/names.js";
import { becomeGuest, create, getRulesets, isSignedIn } from "../api.js";
import {
  button,
  form,
  nameField,
  openMatch,
  page,
  panel,
  paragraph,
  redraw,
  row,
  select,
  toggle,
} from "../ui.js";
import { capital, duration, range } from "../words.js";
import { changedFrom, houseRules, roundsControl, usualOptions } from "./house-rules.js";
import { lengthLine } from "./length.js";

// In `sessionStorage` it is the form as it was left. In `localStorage` it is the last table that was made.
const TABLE_KEY = "president.table";
const keep = (storage, values) => storage.setItem(TABLE_KEY, JSON.stringify(values));
const forget = (storage) => storage.removeItem(TABLE_KEY);

export const durations = (seconds) => seconds.map((each) => [each, duration(each)]);
const numbers = (least, most) => range(least, most).map((number) => [number, number]);
export const TURN_SECONDS = [30, 60, 300, 3600, 28_800, 86_400, 259_200, 604_800];

export const defaults = (rulesets) => ({
  ruleset: "classic",
  players: 4,
  turn_seconds: rulesets.turn_seconds.usual,
});
export const seatsFor = (ruleset, wanted) =>
  Math.max(ruleset.min_players, Math.min(wanted, ruleset.max_players));
export const botLevels = (rulesets) => rulesets.bot_levels.map((level) => [level, capital(levelName(level))]);

/** A select for one field of a form's `values`. */
export const selectFor = (values, change) => (name, label, choices) =>
  select(label, choices, values[name], (value) => change({ [name]: value }));

export const tableSettings = (ruleset, choose) => [
  choose("players", _("Players"), numbers(ruleset.min_players, ruleset.max_players)),
  choose("turn_seconds", _("Time for a turn"), durations(TURN_SECONDS)),
];

/** The rulesets and the named tables, each as a `ruleset` and the `options` that it changes. */
const gamesOf = ({ results, presets }) => [
  ...results.map(({ name, label, description }) => ({
    name,
    label,
    description,
    ruleset: name,
    options: {},
  })),
  ...presets,
];

function aboutGame({ description, differences, source }) {
  const link = html(
    "a",
    { href: source, target: "_blank", rel: "noreferrer" },
    _("The source of these rules"),
  );
  const items = differences && [...differences, link].map((each) => html("li", {}, each));
  const summary = html("summary", {}, _("What we rule differently"));
  return [paragraph(description), items && html("details.minor", {}, summary, html("ul.rules", {}, items))];
}

/** The form's values as they were stored, unless the server no longer offers that game. */
function recall(storage, games) {
  const values = JSON.parse(storage.getItem(TABLE_KEY));
  return games.some((game) => game.name === values?.game) ? values : null;
}

// The next person at this browser starts afresh.
addEventListener("token", () => isSignedIn() || [sessionStorage, localStorage].forEach(forget));

export async function newMatchScreen() {
  const rulesets = await getRulesets();
  const games = gamesOf(rulesets);
  const gameOf = (values) => games.find((game) => game.name === values.game);
  const { ruleset: game, ...table } = defaults(rulesets);
  // `options` are those that the player changed from the game's.
  const values = { game, ...table, bots: 0, level: "normal", open: false, hints: false, options: {} };
  const choose = selectFor(values, change);
  const setOption = (name, value) => change({ options: { ...values.options, [name]: value } });
  const choices = html("fieldset.games", { "aria-label": _("Game") });
  const [about, settings] = [html("div.about-game"), panel()];
  const [length, rules] = [lengthLine(), houseRules(rulesets, setOption)];

  function gameChoice({ name, label, players }) {
    const onchange = () => change({ game: name, options: {}, players: players ?? values.players });
    const checked = name === values.game;
    const radio = html("input", { type: "radio", name: "game", checked, onchange, "data-key": name });
    return html("label.choice", {}, radio, html("b", {}, label));
  }
  function lastTable(last) {
    const table = { game: gameOf(last).label, players: last.players, time: duration(last.turn_seconds) };
    const note = Object.keys(last.options).length
      ? _("{game} for {players} with your changes, {time} a turn", table)
      : _("{game} for {players}, {time} a turn", table);
    const again = button(_("Use again"), () => change(last), "small");
    return panel(row(_("Your last table"), note, again));
  }
  function change(changes) {
    Object.assign(values, changes);
    const game = gameOf(values);
    const ruleset = rulesets.named(game.ruleset);
    values.players = seatsFor(ruleset, values.players);
    values.bots = Math.min(values.bots, values.players - 1);
    const usual = { ...usualOptions(ruleset, values.players), ...game.options };
    values.options = changedFrom(usual, values.options);
    keep(sessionStorage, values);
    const options = { ...usual, ...values.options };
    const { players, bots, turn_seconds } = values;
    length.show({ ruleset: ruleset.name, players, bots, rounds: options.rounds, turn_seconds });
    redraw(choices, games.map(gameChoice));
    if ("game" in changes) redraw(about, aboutGame(game));
    redraw(
      settings,
      tableSettings(ruleset, choose),
      roundsControl(rulesets, options, (rounds) => setOption("rounds", rounds)),
      choose("bots", _("Bots among them"), numbers(0, values.players - 1)),
      values.bots > 0 && choose("level", _("Skill of the bots"), botLevels(rulesets)),
      values.bots < values.players - 1 &&
        toggle(
          _("Open table"),
          values.open,
          (open) => change({ open }),
          _("Anyone may join, with no invitation."),
        ),
      values.bots < values.players - 1 &&
        toggle(
          _("Hints"),
          values.hints,
          (hints) => change({ hints }),
          _("Everyone may ask what the hard bot would do. The match is not rated."),
        ),
    );
    rules.show(options, values.options);
  }
  async function submit({ name }) {
    if (rules.goToClash()) return;
    const sent = { ...values };
    const { game, bots, level, ...match } = sent;
    const { ruleset, options } = gameOf(sent);
    const body = {
      ...match,
      ruleset,
      options: { ...options, ...match.options },
      bots: Array(bots).fill(level),
    };
    await becomeGuest(name);
    const view = await create("/matches", body);
    keep(localStorage, sent);
    forget(sessionStorage);
    openMatch(view, { replace: true });
  }

  change(recall(sessionStorage, games) ?? values);
  const last = recall(localStorage, games);
  const fields = [!isSignedIn() && nameField(), last && lastTable(last), choices, about, settings];
  return page(_("New match"), form(_("Create the match"), submit, fields, length.node, rules.nodes));
}
