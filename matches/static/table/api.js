// The public API, and the token that this browser holds.

import { _ } from "../drawing/i18n.js";

const API_ROOT = "/api/v1";
const TOKEN_KEY = "president.token";
const RETRY_AFTER_MS = [400, 1500, 3000];
const TIMEOUT_MS = 10_000;
const JSON_BODY = { "Content-Type": "application/json" };

/** A refusal. Its message is the server's `detail`, which is written for players. */
export class Problem extends Error {
  constructor({ code, detail, errors }) {
    super(errors ? Object.values(errors).flat().join(" ") : detail);
    this.code = code;
  }
}

const unreachable = () =>
  new Problem({ code: "unreachable", detail: _("The server cannot be reached. Try again.") });

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** For `catch`, where a failed request does no harm. Any other error is a bug, and is thrown again. */
export function ignoreProblem(error) {
  if (!(error instanceof Problem)) throw error;
}

let token = localStorage.getItem(TOKEN_KEY);
let clockOffset = 0;

export const isSignedIn = () => token !== null;

/** Deadlines are by the server's clock, and a phone's may be minutes out. */
export const serverTime = () => Date.now() - clockOffset;

// Another tab has signed in or out.
addEventListener("storage", ({ key }) => key === TOKEN_KEY && location.reload());

export async function setToken(value) {
  token = value;
  if (token) localStorage.setItem(TOKEN_KEY, token);
  else localStorage.removeItem(TOKEN_KEY);
  dispatchEvent(new Event("token"));
  await backUpToken();
}

// localStorage may be lost, so the server keeps a copy of the token in a cookie: see `session` in pages.py.
const syncCookie = () => call("PUT", "/session", {}, { root: "" });

/** If this fails, the next visit does it. */
export const backUpToken = async () => token && syncCookie().catch(ignoreProblem);

export async function restoreToken() {
  const saved = await syncCookie();
  if (saved.token) await setToken(saved.token);
}

/** One try. `path` may be a page's `next`, of which the host is ignored: the token goes nowhere else. */
export async function request(path, { headers, root = API_ROOT, ...options }) {
  const sent = token;
  const response = await fetch(root + path.replace(/^https?:.*?\/api\/v1/, ""), {
    ...options,
    headers: {
      "Accept-Language": document.documentElement.lang,
      ...headers,
      ...(sent && { Authorization: `Bearer ${sent}` }),
    },
  });
  clockOffset = Date.now() - Date.parse(response.headers.get("Date")) || 0;
  if (response.ok) return response;
  if (response.status >= 502) throw unreachable();
  const problem = new Problem(await response.json());
  if (problem.code === "invalid_token" && sent === token) {
    setToken(null);
    location.reload();
  }
  throw problem;
}

async function call(method, path, body, { repeatable = method !== "POST", headers, root } = {}) {
  const options = { method, root, body: JSON.stringify(body), headers: { ...JSON_BODY, ...headers } };
  for (const wait of [...(repeatable ? RETRY_AFTER_MS : []), null]) {
    try {
      const response = await request(path, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
      return response.status === 204 ? null : await response.json();
    } catch (error) {
      if (error instanceof Problem && error.code !== "unreachable") throw error;
      if (wait === null) throw unreachable();
      await sleep(wait);
    }
  }
}

export const get = (path, options) => call("GET", path, undefined, options);
export const post = (path, body = {}, options = {}) => call("POST", path, body, options);
export const put = (path, body = {}) => call("PUT", path, body);
export const patch = (path, body) => call("PATCH", path, body);
export const remove = (path) => call("DELETE", path);

const pendingKeys = new Map();

/** A POST that makes one thing however often it is sent: its key is kept until it succeeds. */
export async function create(path, body) {
  const id = path + JSON.stringify(body);
  if (!pendingKeys.has(id)) pendingKeys.set(id, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  const headers = { "Idempotency-Key": pendingKeys.get(id) };
  const created = await post(path, body, { repeatable: true, headers });
  pendingKeys.delete(id);
  return created;
}

/** The results of every page, or of enough pages to have `wanted`. */
export async function getAll(path, wanted = Infinity) {
  const { results, next } = await get(path);
  return next && results.length < wanted
    ? [...results, ...(await getAll(next, wanted - results.length))]
    : results;
}

export async function becomeGuest(name, invite_code) {
  if (isSignedIn()) return;
  await setToken((await post("/auth/guest", { name: name?.trim() || null, invite_code })).token);
}

export const isInviteOnly = async () => (await get("/server")).invite_only;

let rulesets;

/** `GET /rulesets`, fetched once, with `named` to look one up. */
export async function getRulesets() {
  rulesets ??= await get("/rulesets");
  return { ...rulesets, named: (name) => rulesets.results.find((each) => each.name === name) };
}
