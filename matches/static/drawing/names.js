// What cards are called. `C` is clubs in one deck and cups in the other, so a name alone may not say which.

import { ngettext, pgettext, plainList } from "./i18n.js";

const SUITS = {
  french: { C: "clubs", D: "diamonds", H: "hearts", S: "spades" },
  spanish: { B: "bastos", E: "espadas", C: "copas", O: "oros" },
};
const SUIT_NAMES = {
  clubs: () => pgettext("suit", "clubs"),
  diamonds: () => pgettext("suit", "diamonds"),
  hearts: () => pgettext("suit", "hearts"),
  spades: () => pgettext("suit", "spades"),
  bastos: () => pgettext("suit", "bastos"),
  espadas: () => pgettext("suit", "espadas"),
  copas: () => pgettext("suit", "copas"),
  oros: () => pgettext("suit", "oros"),
};
const RANK_NAMES = {
  french: {
    J: () => pgettext("French rank", "jack"),
    Q: () => pgettext("French rank", "queen"),
    K: () => pgettext("French rank", "king"),
    A: () => pgettext("French rank", "ace"),
  },
  spanish: {
    1: () => pgettext("Spanish rank", "ace"),
    10: () => pgettext("Spanish rank", "sota"),
    11: () => pgettext("Spanish rank", "caballo"),
    12: () => pgettext("Spanish rank", "rey"),
  },
};
const LEVEL_NAMES = {
  easy: () => pgettext("bot's skill", "easy"),
  normal: () => pgettext("bot's skill", "normal"),
  hard: () => pgettext("bot's skill", "hard"),
};

export const JOKER = "JK";

export const suitName = (suit, deck) => SUIT_NAMES[SUITS[deck][suit]]();

export const levelName = (level) => LEVEL_NAMES[level]?.() ?? level;

/** The card as it is in the hand: `JK` for `JK=7H`. */
export const held = (card) => card.split("=")[0];

/** `7` for `7H` and for `JK=7H`, and `JK` for a plain Joker. */
export const rankOf = (card) => (card === JOKER ? JOKER : card.split("=").at(-1).slice(0, -1));

export function without(hand, cards) {
  const left = [...hand];
  for (const card of cards) if (left.includes(held(card))) left.splice(left.indexOf(held(card)), 1);
  return left;
}

/** `JK=7H` is `{joker: true, rank: "7", suit: "hearts", ...}`. A plain Joker has no rank or suit. */
export function readCard(name, deck) {
  const face = name.split("=").at(-1);
  const joker = name.startsWith(JOKER);
  if (face === JOKER) return { joker, label: pgettext("card", "Joker") };
  deck ??= /[BEO]$|^1[12]?C$/.test(face) ? "spanish" : "french";
  const rank = face.slice(0, -1);
  const words = { rank: RANK_NAMES[deck][rank]?.() ?? rank, suit: suitName(face.at(-1), deck) };
  const card = pgettext("card", "{rank} of {suit}", words);
  const label = joker ? pgettext("card", "Joker as {card}", { card }) : card;
  return { joker, deck, rank, suit: SUITS[deck][face.at(-1)], label };
}

export const cardNames = (cards, deck) => plainList(cards.map((card) => readCard(card, deck).label));

export const cardCount = (count) => ngettext("{count} card", "{count} cards", count);
