import { randomFillSync } from "node:crypto";

/** Gives a face from 1 to `sides`. */
export type Random = (sides: number) => number;

/** Only 30 bits of a word are used, since the JavaScript engine is much quicker with numbers that small. */
const WORDS = 2 ** 30;

/** Turns uniform 32-bit words into uniform faces. */
export function facesFrom(nextWord: () => number): Random {
  return (sides) => {
    for (;;) {
      const word = nextWord() & (WORDS - 1);
      const face = word % sides;
      // Words past the last whole set of faces would favour the low ones.
      if (word - face + sides <= WORDS) return face + 1;
    }
  };
}

// Asking the system costs far more than a word does, so words are fetched in bulk.
const words = new Int32Array(4096);
let used = words.length;

export const secureRandom: Random = facesFrom(() => {
  if (used === words.length) {
    randomFillSync(words);
    used = 0;
  }
  return words[used++] as number;
});
