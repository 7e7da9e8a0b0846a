// The match as a whole: a chart of the totals after each round, who made the moves, and the audit's result.

import { fill, html, svg } from "../drawing/dom.js";
import { load, linkTo, outline } from "./server.js";

const [WIDTH, HEIGHT] = [460, 210];
const [LEFT, RIGHT, TOP, BOTTOM] = [34, 14, 10, 24];
const MOST_DOTS = 12;

const name = (seat) => html("bdi", {}, outline.names[seat]);

/** Round numbers from `low` to `high`, about `wanted` of them. */
function ticks(low, high, wanted) {
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].find((size) => (high - low) / size <= wanted);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

function drawLines(scores) {
  const last = scores.length - 1;
  const [low, high] = [Math.min(...scores.flat()), Math.max(...scores.flat())];
  const x = (round) => LEFT + (round / last) * (WIDTH - LEFT - RIGHT);
  const y = (score) => TOP + ((high - score) / (high - low)) * (HEIGHT - TOP - BOTTOM);
  const told = outline.names.map(
    (name, seat) =>
      `${name}: ${scores
        .slice(1)
        .map((totals) => totals[seat])
        .join(", ")}`,
  );
  return svg(
    "svg",
    {
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `Totals after each round. ${told.join(". ")}.`,
    },
    ticks(low, high, 5).map((score) => [
      svg("line", { x1: LEFT, x2: x(last), y1: y(score), y2: y(score) }),
      svg("text", { x: LEFT - 8, y: y(score) + 4, "text-anchor": "end" }, score),
    ]),
    ticks(0, last, 10).map((round) =>
      svg("text", { x: x(round), y: HEIGHT - 5, "text-anchor": "middle" }, round || "Round"),
    ),
    outline.names.map((_, seat) =>
      svg(
        "g",
        { class: `seat-${seat}` },
        svg("title", {}, told[seat]),
        svg("polyline", {
          points: scores.map((totals, round) => `${x(round)},${y(totals[seat])}`).join(" "),
        }),
        last <= MOST_DOTS &&
          scores
            .slice(1)
            .map((totals, index) => svg("circle", { cx: x(index + 1), cy: y(totals[seat]), r: 3.5 })),
      ),
    ),
  );
}

export function drawChart(container) {
  const { scores, names } = outline;
  if (scores.length < 2) return fill(container, html("p", {}, "No round has finished."));
  const totals = scores.at(-1);
  const ranked = [...names.keys()].sort((one, other) => totals[other] - totals[one]);
  const legend = ranked.map((seat) => html(`li.seat-${seat}`, {}, name(seat), html("b", {}, totals[seat])));
  return fill(container, drawLines(scores), html("ol", {}, legend));
}

function drawTally({ causes, made }) {
  const heads = html(
    "tr",
    {},
    html("th", { scope: "col" }, "Player"),
    causes.map((cause) => html("th", { scope: "col" }, cause)),
  );
  const rows = made.map((counts, seat) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name(seat)),
      counts.map((moves) => html("td", { class: !moves && "none" }, moves)),
    ),
  );
  return html("div.scrolls", {}, html("table", {}, html("thead", {}, heads), html("tbody", {}, rows)));
}

function drawTimeouts(timeouts) {
  const links = timeouts.map(({ seq, seat, round }) =>
    linkTo(seq, null, name(seat), `, round ${round}, event ${seq}`),
  );
  return html("p.choices", {}, html("b", {}, links.length ? "Timeouts:" : "Nobody ran out of time."), links);
}

/** These need the whole history. They load last, so that a long match opens as fast as a short one. */
export async function drawFindings(verdict, warning, tally) {
  try {
    const found = await load("findings");
    const { difference } = found;
    verdict.className = difference ? "broken" : "sound";
    fill(verdict, difference ? "Differs from the stored state" : "Replays to the stored state");
    if (difference) {
      fill(
        warning,
        "At ",
        linkTo(difference.seq, null, `event ${difference.seq}`),
        `: ${difference.detail}`,
      ).hidden = false;
    }
    fill(tally, drawTally(found), drawTimeouts(found.timeouts));
  } catch (error) {
    fill(verdict, `Not checked. ${error.message}`);
  }
}
