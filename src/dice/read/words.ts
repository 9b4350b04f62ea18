// Every word that the reader knows, by what it means. A list is separated by commas, and case and accents do not matter.
// To add a language, add a table like GERMAN to LANGUAGES.

const ENGLISH = {
  plus: "plus, add, and plus, and add",
  minus: "minus, subtract, and minus, and subtract",
  times: "times",
  multiplied: "multiplied by, multiply by",
  /** It multiplies only when a number ends the text, since it is also an everyday word. */
  by: "",
  divided: "divided by, divide by",
  x: "x",
  halfOf: "half, half of",
  half: "half, halved",
  /** After the dice, these can only mean that the total is halved. */
  halved: "",
  double: "double, doubled",
  twice: "twice",
  repeat: "repeat",
  roundUp: "round up, rounded up, rounding up",
  roundDown: "round down, rounded down, rounding down",
  function: "floor, ceil, round, abs, min, max",
  ceiling: "ceiling, roundup",
  minimum: "minimum, minimum of",
  maximum: "maximum, maximum of",

  advantage: "adv, advantage",
  disadvantage: "dis, disadv, disadvantage, dis advantage, dis-advantage, dis-adv",
  tripleAdvantage: "eadv, elven accuracy, elven advantage, elvish accuracy, triple advantage, super advantage",
  fortune: "fortune",
  misfortune: "misfortune",
  halfling: "halfling",
  halflingLuck: "halfling luck, halfling lucky, halfling's luck, halflings luck, lucky halfling, halfling reroll",
  crit: "crit, critical, critical hit, crit hit",
  critRange: "crit on, crit on a, crit range, crits on, critical on, critical range",
  critIncluded: "crit included",
  favor: "favor, favour, favor die, favour die, favor dice, favour dice",
  dc: "dc",
  ac: "ac",
  atMost: "at most, roll under",
  versus: "vs, vs., versus, against",
  secret: "secret, secretly, private, privately, hidden, whisper, gmroll",
  blind: "blind, blindroll",
  yes: "true, yes",

  keep: "keep, keeping",
  take: "take, taking",
  drop: "drop, dropping",
  remove: "minus, discard, discarding, remove, removing",
  highest: "highest, best",
  higher: "higher, high, top",
  lowest: "lowest, worst",
  lower: "lower, low, bottom",
  reroll: "reroll, re-roll, rerolling, re-rolling",
  every: "any, all, on",
  below: "below, under",
  orLess: "or less, or lower",
  once: "once",
  unique: "unique",
  explode: "explode, explodes, exploding",
  dice: "die, dice",
  sides: "sides",
  roll: "roll, rolls, rolling, roll me",

  a: "a, an, one",
  the: "the",
  of: "of",
  and: "and, &, then",
  with: "with, w/, w",
  /** Before a word such as "advantage", these make it a part of a sentence. */
  denial:
    "no, not, non, without, w/o, lost, lose, cancel, cancels, give, gives, grant, grants, gain, the, an, my, our, his, her, their, take, takes, taking",
  attack: "attack, attacks, atk, to hit, strike",
  hit: "hit",
  save: "save, saves, saving",
  damage: "damage, dmg",
  damageType:
    "acid, bludgeoning, cold, fire, force, lightning, necrotic, piercing, poison, psychic, radiant, slashing, thunder, " +
    "bleed, chaotic, electricity, evil, good, holy, lawful, mental, negative, persistent, positive, precision, sonic, " +
    "spirit, splash, unholy, vitality, void, healing, sneak, sneak attack, smite, magical",
  /** These stand for a number on a character sheet. */
  stat:
    "str, dex, con, int, wis, cha, strength, dexterity, constitution, intelligence, wisdom, charisma, prof, proficiency, " +
    "pb, mod, modifier, bonus, penalty, level, lvl, bane, bless, guidance, exhaustion, favor, favour",
  ordinalEnding: "st, nd, rd, th",
  unit: "ft, e, h",

  sign: "+, -",
  operator: "+, -, *, /",
  compare: ">=, <=, >, <, =, >>, <<, <>",
  punctuation: "., ;, :, !, ?, =",
};

export type Meaning = keyof typeof ENGLISH | "numeral";
type Language = Partial<Record<Meaning, string>>;

const GERMAN: Language = {
  multiplied: "mal",
  divided: "geteilt durch",
  halfOf: "Hälfte von, die Hälfte von",
  half: "Hälfte, die Hälfte",
  halved: "halbiert",
  advantage: "Vorteil",
  disadvantage: "Nachteil",
  dc: "SG",
  ac: "RK",
  versus: "gegen",
  keep: "behalte, behalten",
  drop: "streiche",
  highest: "höchste, höchsten, beste, besten",
  lowest: "niedrigste, niedrigsten",
  dice: "Würfel",
  a: "ein, einen",
  the: "die, den",
  and: "und",
  with: "mit",
  denial: "ohne, kein, keinen",
  attack: "Angriff",
  damage: "Schaden",
  damageType:
    "Hiebschaden, Stichschaden, Wuchtschaden, Feuerschaden, Kälteschaden, Giftschaden, Blitzschaden, Säureschaden, Feuer, Gift",
};

const FRENCH: Language = {
  minus: "moins",
  multiplied: "fois, multiplié par",
  divided: "divisé par",
  halfOf: "moitié de, la moitié de",
  half: "moitié, la moitié",
  advantage: "avantage, l'avantage",
  disadvantage: "désavantage",
  dc: "DD",
  ac: "CA",
  versus: "contre",
  keep: "garder, garde",
  drop: "retirer, enlever",
  highest: "meilleur, meilleurs, plus haut, plus hauts",
  lowest: "pire, pires, plus bas, plus faible",
  dice: "dé, dés",
  sides: "faces",
  a: "un",
  the: "le, les",
  of: "à, de",
  and: "et",
  with: "avec",
  denial: "sans",
  attack: "attaque",
  damage: "dégâts",
  damageType: "tranchant, tranchants, perforant, perforants, contondant, contondants, feu, froid, acide, foudre",
};

const SPANISH: Language = {
  plus: "más",
  minus: "menos",
  multiplied: "multiplicado por",
  by: "por",
  divided: "dividido por, dividido entre",
  halfOf: "mitad de, la mitad de",
  half: "mitad, la mitad",
  advantage: "ventaja",
  disadvantage: "desventaja",
  dc: "CD",
  versus: "contra",
  keep: "conserva, mantén",
  drop: "descarta, descartar, quita",
  highest: "mayor, mayores, mejor, mejores",
  lowest: "menor, menores, peor",
  dice: "dado, dados",
  sides: "caras, lados",
  the: "el, los",
  and: "y",
  with: "con",
  denial: "sin",
  attack: "ataque",
  damage: "daño",
  damageType: "cortante, perforante, contundente, fuego, frío, ácido, veneno",
};

const PORTUGUESE: Language = {
  plus: "mais",
  multiplied: "vezes",
  halfOf: "metade de, a metade de",
  half: "metade, pela metade",
  advantage: "vantagem",
  disadvantage: "desvantagem",
  keep: "manter, mantenha",
  drop: "descarte",
  highest: "maior, maiores, melhor, melhores",
  lowest: "pior",
  a: "um",
  the: "o, os",
  and: "e",
  with: "com",
  denial: "sem",
  damageType: "perfurante, concussão, fogo",
};

const RUSSIAN: Language = {
  plus: "плюс",
  minus: "минус",
  multiplied: "умножить на",
  divided: "разделить на, делить на",
  x: "х",
  halfOf: "половина, половина от",
  half: "половина",
  halved: "пополам",
  advantage: "преимущество, преимуществом",
  disadvantage: "помеха, помехой",
  dc: "Сл",
  ac: "КД, КЗ",
  versus: "против",
  and: "и",
  with: "с",
  denial: "без",
  attack: "атака",
  damage: "урон, урона",
  damageType: "рубящий, рубящего, колющий, колющего, дробящий, дробящего, огонь, огнём, холодом, ядом, кислотой",
};

export const LANGUAGES: readonly Language[] = [ENGLISH, GERMAN, FRENCH, SPANISH, PORTUGUESE, RUSSIAN];

/** The letter between a count and a number of sides: `2d6`, `2W6`, `2к6`. */
export const DIE_LETTERS: string = "dwкд";

/** From one upwards. */
export const NUMERALS: readonly string[] = "one two three four five six seven eight nine ten eleven twelve".split(" ");

/** Slips such as `advantge`, which would otherwise roll straight under a label. */
export const MISSPELLINGS: readonly [RegExp, Meaning][] = [
  [/^(?:(?:adv[aeint]{2,6}|a(?:da|dd)?vanta)ged?|advant?)$/, "advantage"],
  [/^(?:diss?(?:adv[aeint]{2,6}|a(?:da|dd)?vanta)ged?|disad(?:vant?)?)$/, "disadvantage"],
];

/** Other ways to write a word in the name of a roll or a number. */
export const NAME_ALIASES: Readonly<Record<string, string>> = {
  strength: "str",
  dexterity: "dex",
  constitution: "con",
  intelligence: "int",
  wisdom: "wis",
  charisma: "cha",
  "saving throw": "save",
  initiative: "init",
  fortitude: "fort",
  proficiency: "prof",
  pb: "prof",
  lvl: "level",
};
