// Going on holiday, and coming back.

import { N_, _ } from "../../drawing/i18n.js";
import { fullTime } from "../../drawing/times.js";
import { put, remove, serverTime } from "../api.js";
import { button, closeSheets, field, form, panel, paragraph, redraw, row, sheet } from "../ui.js";
import { amount } from "../words.js";

const [HOUR, DAY] = [3600, 86_400];
const USUAL_SECONDS = 7 * DAY;
const EFFECT = N_(
  "From now, your clock stops in every match with turns of an hour or more. The others see until when. You can still play, and coming back early returns the rest.",
);

/** As a `datetime-local` field has it. */
const localMinute = (ms) =>
  new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

function left(seconds) {
  const [days, hours] = [
    amount(Math.floor(seconds / DAY), "day"),
    amount(Math.floor((seconds % DAY) / HOUR), "hour"),
  ];
  if (seconds % DAY < HOUR) return _("You have {days} of holiday left.", { days });
  return _("You have {days} and {hours} of holiday left.", { days, hours });
}

function openHoliday({ away_until, away_seconds_left }, onSaved) {
  const from = away_until ? Date.parse(away_until) : serverTime();
  const latest = from + away_seconds_left * 1000;
  const usual = away_until ? from : Math.min(from + USUAL_SECONDS * 1000, latest);
  const limits = { min: localMinute(serverTime()), max: localMinute(latest), value: localMinute(usual) };
  async function save({ until }) {
    const me = await put("/me/away", { until: new Date(until).toISOString() });
    closeSheets();
    onSaved(me);
  }
  // Translators: Labels the date on which a holiday ends.
  const until = field(_("Back on"), { type: "datetime-local", name: "until", required: true, ...limits });
  sheet(_("Holiday"), paragraph(EFFECT()), form(away_until ? _("Save") : _("Stop my clocks"), save, until));
}

export function holidaySetting(me) {
  const node = panel();
  function draw(me) {
    const open = (label) => button(label, () => openHoliday(me, draw), "small");
    const comeBack = button(_("I am back"), () => remove("/me/away").then(draw), "small");
    const note = left(me.away_seconds_left);
    if (!me.away_until)
      // Translators: "Go away" is the button that starts a holiday.
      return redraw(node, row(_("Holiday"), note, me.away_seconds_left >= HOUR && open(_("Go away"))));
    const until = _("You are away until {time}.", { time: fullTime(me.away_until) });
    const away = row(_("On holiday"), until, comeBack);
    // Translators: Heads how much holiday will be left after this one.
    return redraw(node, away, row(_("After that"), note, open(_("Change the date"))));
  }
  return draw(me);
}
