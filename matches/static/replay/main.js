// The replay's controls. A position is an event's number (`at`) and the seat whose view is shown.

import { fill } from "../drawing/dom.js";
import { drawTable } from "../drawing/table.js";
import { drawLog, drawMoment, markLog } from "./moves.js";
import { address, load, outline } from "./server.js";
import { drawChart, drawFindings } from "./summary.js";

const PLAY_MS = 900;
// Safari throws if the address changes too often, as it would while scrubbing.
const ADDRESS_MS = 150;
const END = Number.MAX_SAFE_INTEGER;
const KEYS = {
  ArrowLeft: "previousMove",
  ArrowRight: "nextMove",
  "Shift+ArrowLeft": "previousTrick",
  "Shift+ArrowRight": "nextTrick",
  "[": "previousRound",
  "]": "nextRound",
  Home: "start",
  End: "end",
  " ": "togglePlay",
  h: "hint",
  H: "hint",
};

const byId = (id) => document.getElementById(id);
const query = new URLSearchParams(location.search);
const now = { seat: null, deal: 0, round: null, index: 0 };
let queue = Promise.resolve();
let playTimer = null;
let addressTimer = null;

const positions = () => now.round?.positions ?? [];
const dealSeq = (offset) => outline.rounds[now.deal + offset]?.seq;
const here = () => positions()[now.index]?.seq ?? dealSeq(0);
const following = () => positions()[now.index + 1]?.seq ?? dealSeq(1);
const leads = () => positions().filter((each, index, all) => each.trick !== all[index - 1]?.trick);

/** Each step waits for the one before, so that keys pressed while a round loads all count. */
function go(where, seat) {
  queue = queue
    .then(() => show(where(), seat === undefined ? now.seat : seat))
    .then(
      () => (byId("trouble").hidden = true),
      (error) => {
        pause();
        if (now.round)
          drawControls(); // They must name what is on the table, not what failed to load.
        else byId("seat").value = "";
        fill(byId("trouble"), error.message).hidden = false;
      },
    );
}

async function show(at, seat) {
  if (at == null) return pause();
  const deal = Math.max(
    0,
    outline.rounds.findLastIndex((round) => round.seq <= at),
  );
  const round = await load("round", { at: outline.rounds[deal]?.seq ?? 1, seat });
  if (round !== now.round) drawLog(byId("log"), round, seat);
  const index = Math.max(
    0,
    round.positions.findLastIndex((position) => position.seq <= at),
  );
  Object.assign(now, { seat, deal, round, index });
  drawControls();
  drawPosition();
}

function drawControls() {
  const link = address({ at: here(), seat: now.seat });
  byId("here").href = link;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", link), ADDRESS_MS);
  byId("round").value = dealSeq(0);
  byId("seat").value = now.seat ?? "";
  Object.assign(byId("scrub"), { max: Math.max(0, positions().length - 1), value: now.index });
}

function drawPosition() {
  const position = positions()[now.index];
  if (!position) {
    for (const id of ["table", "moment"]) fill(byId(id));
    throw new Error(`Round ${now.round.number} cannot be replayed.`);
  }
  drawTable(byId("table"), position.view, { hands: position.hands, titleNames: outline.title_names });
  drawMoment(byId("moment"), now.round, now.index);
  markLog(byId("log"), position.seq);
}

function pause() {
  playTimer = clearInterval(playTimer);
  fill(byId("play"), "Play");
}

const ACTIONS = {
  previousMove: () => go(() => here() - 1),
  nextMove: () => go(following),
  previousTrick: () => go(() => leads().findLast((lead) => lead.seq < here())?.seq ?? here() - 1),
  nextTrick: () => go(() => leads().find((lead) => lead.seq > here())?.seq ?? dealSeq(1) ?? END),
  previousRound: () => go(() => (now.index ? dealSeq(0) : dealSeq(-1))),
  nextRound: () => go(() => dealSeq(1) ?? END),
  start: () => go(() => 1),
  end: () => go(() => END),
  hint: () => queue.then(() => byId("hint")?.click()),
  togglePlay() {
    if (playTimer) return pause();
    playTimer = setInterval(ACTIONS.nextMove, PLAY_MS);
    fill(byId("play"), "Pause");
    ACTIONS.nextMove();
  },
};

function act(name) {
  if (name !== "togglePlay") pause();
  ACTIONS[name]();
}

function jump(where) {
  pause();
  go(where);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-act], [data-at]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (control.dataset.act) return act(control.dataset.act);
  jump(() => Number(control.dataset.at));
  if (!control.closest(".replay")) byId("content").scrollIntoView();
});

document.addEventListener("keydown", (event) => {
  const name = KEYS[`${event.shiftKey ? "Shift+" : ""}${event.key}`] ?? KEYS[event.key];
  // Many keyboards need AltGr or Option for the brackets.
  const shortcut = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(event.key));
  // A list keeps the up and down arrows, which the replay does not use.
  const usesKey = event.key === " " && event.target.closest("select, button");
  if (!name || shortcut || usesKey) return;
  event.preventDefault();
  act(name);
});

byId("scrub").addEventListener("input", ({ target: { valueAsNumber } }) =>
  jump(() => positions()[valueAsNumber]?.seq),
);
byId("round").addEventListener("change", ({ target: { value } }) => jump(() => Number(value)));
byId("seat").addEventListener("change", ({ target: { value } }) => go(here, value ? Number(value) : null));

const seat = outline.names.findIndex((_, number) => `${number}` === query.get("seat"));
go(() => Number(query.get("at")) || 1, seat < 0 ? null : seat);
drawChart(byId("chart"));
queue.then(() => drawFindings(byId("verdict"), byId("difference"), byId("tally")));
