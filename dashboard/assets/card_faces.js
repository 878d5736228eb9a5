// Playing cards as SVG, so that they look the same in every browser and need no font for the suits.
const SUIT_SHAPES = {
  C: "M0-10a4.7 4.7 0 0 1 3.7 7.6A4.7 4.7 0 1 1 1 3.4L3 10H-3l2-6.6A4.7 4.7 0 1 1-3.7-2.4 4.7 4.7 0 0 1 0-10Z",
  D: "M0-10Q3.5-4.5 8 0 3.5 4.5 0 10-3.5 4.5-8 0-3.5-4.5 0-10Z",
  H: "M0 9.5C-3 5-9.5 1-9.5-4.2-9.5-10.5-1.5-11 0-5 1.5-11 9.5-10.5 9.5-4.2 9.5 1 3 5 0 9.5Z",
  S: "M0-10C3-5.5 9-2.5 9 2.2 9 7 3 7.8 1 4L3 10H-3L-1 4C-3 7.8-9 7-9 2.2-9-2.5-3-5.5 0-10Z",
};
// The heights of the pips in the two side columns, and in the middle one.
const PIPS = {
  2: [[], [-1, 1]], 3: [[], [-1, 0, 1]], 4: [[-1, 1], []], 5: [[-1, 1], [0]], 6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-0.5]], 8: [[-1, 0, 1], [-0.5, 0.5]],
  9: [[-1, -1 / 3, 1 / 3, 1], [0]], T: [[-1, -1 / 3, 1 / 3, 1], [-2 / 3, 2 / 3]],
};
const GOLD = 'fill="#e6b233" stroke="#5b4410" stroke-width=".6"';
const HEADS = {
  J: '<path d="M-8-22v9h16v-9" fill="#a9692c"/><path d="M-10-22Q-9-31 2-29T11-22Z"/><path d="M3-28Q8-35 14-33 10-27 3-26Z" ' + GOLD + "/>",
  Q: '<path d="M-7-23Q-12-14-11-7H11Q12-14 7-23Z" fill="#d9a441"/><path d="M-7-23l-1-6 4 2.5L0-32l4 5.5L8-29l-1 6Z" ' + GOLD + "/>",
  K: '<path d="M-8-22v9Q0-1 8-13v-9" fill="#b9bec4"/><path d="M-8-22l-2-11 5.5 5L0-34l4.5 6L10-33 8-22Z" ' + GOLD + "/>",
};

const pip = (suit, x, y, size, turned) =>
  `<path d="${SUIT_SHAPES[suit]}" transform="translate(${x} ${y}) scale(${size}) rotate(${turned ? 180 : 0})"/>`;
const rankText = (rank, x, y, size) =>
  `<text x="${x}" y="${y}" font-size="${size}" letter-spacing="${rank === "T" ? -size / 12 : 0}">${rank === "T" ? 10 : rank}</text>`;
const bothWays = (half) => `${half}<g transform="rotate(180)">${half}</g>`;

function middle(rank, suit) {
  if (rank === "A") return pip(suit, 0, 0, 1.7);
  if (rank in PIPS) {
    const [sides, centre] = PIPS[rank];
    const at = (x) => (height) => pip(suit, x, 27 * height, 0.58, height > 0);
    return [...sides.map(at(-10.5)), ...sides.map(at(10.5)), ...centre.map(at(0))].join("");
  }
  const robe = `<path d="M-16 0Q-15-9-5-10H5Q15-9 16 0Z"/><path d="M-6-10 0-2 6-10 9-9 3 0H-3L-9-9Z" ${GOLD}/>`;
  const face = '<path d="M-5.5-22.5v6a5.5 6 0 0 0 11 0v-6Z" fill="#fbe3c8"/><path d="M-3.5-19h2m3 0h2M-1.5-14h3" stroke="#333"/>';
  return `<rect x="-17" y="-37" width="34" height="74" rx="2" fill="#f7f1df" stroke="#c9b98b" stroke-width=".7"/>
    ${bothWays(robe + HEADS[rank] + face)}`;
}

// A small card has room for its rank and suit alone.
function cardFace([rank, suit], small) {
  const [box, drawing] = small
    ? ["-15 -20 30 40", rankText(rank, 0, -2, 20) + pip(suit, 0, 9, 0.8)]
    : ["-35 -49 70 98", middle(rank, suit) + bothWays(rankText(rank, -25.5, -31, 18) + pip(suit, -25.5, -21, 0.62))];
  return `<svg viewBox="${box}" aria-hidden="true" fill="${"DH".includes(suit) ? "#c4161c" : "#1b1f22"}">${drawing}</svg>`;
}
