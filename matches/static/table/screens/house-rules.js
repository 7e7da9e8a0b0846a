// A control for each option that the server describes, so that a new house rule needs no change here.

import { fill, html } from "../../drawing/dom.js";
import { _, ngettext, pgettext } from "../../drawing/i18n.js";
import { readCard } from "../../drawing/names.js";
import { numberField, panel, redraw, section, select, tell, toggle, unfold } from "../ui.js";
import { capital, range } from "../words.js";

const LONGEST_LIST = 50;

export const usualOptions = (ruleset, players) => ({
  ...ruleset.options,
  ...ruleset.by_players.find((each) => each.players === players)?.options,
});

export const changedFrom = (usual, options) =>
  Object.fromEntries(Object.entries(options).filter(([name, value]) => value !== usual[name]));

function choicesOf(option, rulesets, options) {
  if (option.type === "choice") return option.choices.map((value) => [value, option.choice_labels[value]]);
  if (option.type === "integer") {
    const numbers = range(...option.range).map((value) => [value, value]);
    return option.nullable ? [...numbers, [null, option.null_label]] : numbers;
  }
  const { cards } = rulesets.decks.find((deck) => deck.name === options.deck);
  const chosen = options[option.name];
  const stray = chosen && !cards.includes(chosen) ? [[chosen, _("Not in this deck")]] : [];
  const named = cards.map((card) => [card, capital(readCard(card, options.deck).label)]);
  return [[null, pgettext("opening card", "None")], ...stray, ...named];
}

const holds = (options, name, values) => values.includes(options[name]);

/** Why the server would refuse these options: for each clash, the options in it and a sentence. */
function clashesIn(rulesets, options) {
  const label = (name) => rulesets.options.find((option) => option.name === name).label;
  return [...rulesets.clashes, ...rulesets.clashes_of_three]
    .filter(
      (clash) =>
        holds(options, clash.option, clash.values) &&
        holds(options, clash.other, clash.other_values) &&
        (!clash.third || holds(options, clash.third, clash.third_values)),
    )
    .map(({ option, other, third, reason }) => ({
      names: [option, other, third],
      words: _("“{option}” clashes with “{other}”. {reason}", {
        option: label(option),
        other: label(other),
        reason,
      }),
    }));
}

const isTyped = ({ range }) => range && range[1] - range[0] >= LONGEST_LIST;

function control(option, rulesets, options, set) {
  const clash = clashesIn(rulesets, options).find(({ names }) => names.includes(option.name));
  if (!clash && option.idle_when.some((when) => holds(options, when.option, when.values))) return null;
  const hint = [option.meaning, clash && html("span.problem", {}, clash.words)];
  const value = options[option.name];
  if (option.type === "boolean") return toggle(option.label, value, set, hint);
  if (!isTyped(option)) return select(option.label, choicesOf(option, rulesets, options), value, set, hint);
  const [min, max] = option.range;
  const limits = { min, max, value, required: !option.nullable, placeholder: option.null_label };
  return numberField(option.label, limits, set, hint);
}

const isRounds = (option) => option.name === "rounds";

/** It stands beside the clock, as the two decide a match's length. */
export const roundsControl = (rulesets, options, set) =>
  control(rulesets.options.find(isRounds), rulesets, options, set);

/**
 * Every other option that has an effect: the common ones, and the rest folded away under their headings.
 * `set` is given an option's name and its new value.
 */
export function houseRules(rulesets, set) {
  const all = rulesets.options.filter((option) => !isRounds(option));
  const [common, rare] = [all.filter((option) => option.common), all.filter((option) => !option.common)];
  const [summary, first, restSummary, rest] = [html("summary"), panel(), html("summary"), html("div.stack")];
  const details = html("details", {}, summary, first, html("details.minor", {}, restSummary, rest));
  const problem = html("p.problem", { role: "alert" });

  function show(options, changed) {
    function tag(among) {
      const count = among.filter((option) => option.name in changed).length;
      return count > 0 && html("span.tag", {}, ngettext("{count} changed", "{count} changed", count));
    }
    fill(summary, _("House rules"), tag(all));
    fill(restSummary, _("More options"), tag(rare));
    tell(problem, clashesIn(rulesets, options)[0]?.words);
    if (isTyping) return;
    const draw = (option) => control(option, rulesets, options, (value) => change(option, value));
    const sections = [...Map.groupBy(rare, (option) => option.section)];
    redraw(first, common.map(draw));
    redraw(
      rest,
      sections.map(([title, each]) => section(title, panel(each.map(draw)))),
    );
  }

  // Redrawing a field while it is typed in would close a phone's keyboard.
  let isTyping = false;
  function change(option, value) {
    isTyping = isTyped(option);
    set(option.name, value);
    isTyping = false;
  }

  /** Take the player to the first control that is in a clash. Returns whether there is one. */
  function goToClash() {
    const marks = [...details.querySelectorAll(".problem")];
    marks.forEach(unfold);
    marks[0]?.closest("label").control.focus();
    return marks.length > 0;
  }

  return { nodes: [details, problem], show, goToClash };
}

/** The house rules of a lobby, for someone who might join it. Its rounds are among its `terms`. */
export function houseRulesInBrief(table, rulesets) {
  const changed = changedFrom(usualOptions(rulesets.named(table.ruleset), table.players), table.options);
  function words(option, value) {
    if (option.type === "boolean") return value ? _("Yes") : _("No");
    return choicesOf(option, rulesets, table.options).find(([each]) => each === value)[1];
  }
  const tags = rulesets.options
    .filter((option) => option.name in changed && !isRounds(option))
    .map((option) =>
      html(
        "li.tag",
        {},
        _("{option}: {value}", { option: option.label, value: words(option, changed[option.name]) }),
      ),
    );
  return tags.length > 0 && html("ul.tags", { "aria-label": _("House rules") }, tags);
}
