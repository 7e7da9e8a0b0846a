// Shows the screen for the address. A screen is an async function of the address's parameter and a signal
// that is aborted when the player leaves it.

import { fill } from "../drawing/dom.js";
import { _, pgettext } from "../drawing/i18n.js";
import { Problem, backUpToken, get, ignoreProblem, isInviteOnly, isSignedIn, restoreToken } from "./api.js";
import { loadLanguage, sendLanguage } from "./language.js";
import { matchScreen } from "./match/screen.js";
import { watchScreen } from "./match/watch.js";
import { renewPush } from "./push.js";
import { accountScreen } from "./screens/account.js";
import { homeScreen } from "./screens/home.js";
import { joinScreen, watchInvitations } from "./screens/join.js";
import { newMatchScreen } from "./screens/new-match.js";
import { watchTicket } from "./screens/quick-match.js";
import { sendTimeZone } from "./screens/quiet-hours.js";
import { signInButton, signInScreen } from "./screens/sign-in.js";
import { standingsScreen } from "./screens/standings.js";
import { welcomeScreen } from "./screens/welcome.js";
import { listen, startStream } from "./stream.js";
import {
  button,
  closeSheets,
  dropAnnouncement,
  go,
  linkButton,
  page,
  paragraph,
  reload,
  tell,
} from "./ui.js";

const strangersNewMatch = async (...given) =>
  ((await isInviteOnly()) ? welcomeScreen : newMatchScreen)(...given);

// An address, its screen, and the screen for someone who is signed out.
const ROUTES = [
  [/^\/$/, homeScreen, welcomeScreen],
  [/^\/new$/, newMatchScreen, strangersNewMatch],
  [/^(\/join\/.+)$/, joinScreen, joinScreen],
  [/^\/account$/, accountScreen, signInScreen],
  [/^\/standings$/, standingsScreen, signInScreen],
  [/^\/matches\/([^/]+)$/, matchScreen, signInScreen],
  [/^\/matches\/([^/]+)\/watch$/, watchScreen, signInScreen],
];

const main = document.querySelector("main");
const banner = document.querySelector("#connection");
const routeOf = (path) => ROUTES.find(([address]) => address.test(path));
let controller;

/** A mailed link may open in another browser than the one that its reader plays in. */
async function offerToSignIn({ code }) {
  const isSomeonesSeat =
    code === "match_full" || (code === "not_found" && location.pathname.startsWith("/matches/"));
  const me = isSomeonesSeat && isSignedIn() && (await get("/me").catch(ignoreProblem));
  if (!me) return null;
  const words = me.is_guest
    ? _(
        "You are playing here as a guest. If the link was for your account, sign in: your matches come along.",
      )
    : _("If the link was for another account of yours, sign in to that one.");
  return [paragraph(words), signInButton(_("Sign in"), me.is_guest && "primary")];
}

async function errorScreen(problem) {
  if (!(problem instanceof Problem)) throw problem;
  const home = linkButton(pgettext("screen", "Home"), "/");
  const wayOut = problem.code === "unreachable" ? button(_("Try again"), reload, "primary") : home;
  return page(
    problem.code === "not_found" ? _("Not found") : _("That did not work"),
    paragraph(problem.message),
    await offerToSignIn(problem),
    wayOut,
  );
}

async function loadScreen(path, signal) {
  const [address, signedIn, signedOut] = routeOf(path);
  if (!isSignedIn()) await restoreToken();
  return (isSignedIn() ? signedIn : signedOut)(path.match(address)[1], signal);
}

async function show() {
  controller?.abort();
  const { signal } = (controller = new AbortController());
  closeSheets();
  dropAnnouncement(location.pathname);
  main.ariaBusy = "true";
  const screen = await loadScreen(location.pathname, signal).catch(errorScreen);
  if (signal.aborted) return;
  fill(main, screen).ariaBusy = "false";
  scrollTo(0, 0);
  main.querySelector("h1").focus();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (link?.origin !== location.origin || wantsNewTab || !routeOf(link.pathname)) return;
  event.preventDefault();
  go(link.pathname);
});
addEventListener("token", renewPush);
addEventListener("token", sendTimeZone);
addEventListener("token", sendLanguage);
listen("lost", (isLost) => tell(banner, isLost && _("Connection lost. Trying again…")));

await loadLanguage();
addEventListener("popstate", show);
watchTicket();
watchInvitations();
startStream();
show();
backUpToken();
renewPush();
sendTimeZone();
