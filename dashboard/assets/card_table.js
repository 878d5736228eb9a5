// The card table. It knows no rules: the server sends frames to show in turn, and the moves that follow the last.
const DOUBLE_TAP = 400; // milliseconds
const NO_ANSWER = 8000;

export default function ({ data, parentElement, setStateValue }) {
  const table = parentElement.querySelector(".tb-table");
  table.send = (tap) => setStateValue("tap", tap);
  const old = table.data;
  table.data = data;
  if (table.tap?.id === data.heard || old?.deal !== data.deal) table.tap = undefined;
  const [first, last] = [data.frames[0], data.frames.at(-1)];
  if (old?.deal !== data.deal || table.step > last.step) show(table, data.fresh ? first : last);
  else if (!table.timer && table.step < last.step) advance(table);
  else if (!table.timer && JSON.stringify(old) !== JSON.stringify(data)) show(table, last);
  table.querySelector(".tb-felt").onclick = () => table.timer && !justTapped(table) && advance(table);
}

const justTapped = (table) => performance.now() - table.tappedAt < DOUBLE_TAP;

function element(tag, className, children = [], properties = {}) {
  const made = Object.assign(document.createElement(tag), { className }, properties);
  made.append(...children.filter(Boolean));
  return made;
}

const text = (className, words) => words && element("div", className, [words], { dir: "auto" });

function card({ card, name, marked }, small, tag = "span") {
  const properties = { innerHTML: cardFace(card, small), ariaLabel: name, role: tag === "span" ? "img" : null };
  return element(tag, `tb-card${small ? " tb-tile" : ""}${marked ? " tb-marked" : ""}`, [], properties);
}

function advance(table) {
  const { frames } = table.data;
  show(table, frames.find(({ step }) => step > table.step) ?? frames.at(-1));
}

function show(table, frame) {
  const waits = frame.step < table.data.frames.at(-1).step;
  clearTimeout(table.timer);
  table.timer = waits && setTimeout(() => advance(table), frame.pause);
  table.step = frame.step;
  table.ariaBusy = Boolean(waits || table.tap);
  table.querySelector(".tb-felt").replaceChildren(
    ...frame.seats.map(seat),
    element("div", "tb-trick", frame.seats.map(slot)),
    ...frame.corners.map(corner),
  );
  say(table, frame.says);
  offer(table, frame, waits);
}

function say(table, words, refused) {
  const line = table.querySelector(".tb-says");
  if (line.textContent !== words) line.textContent = words;
  line.classList.toggle("tb-refused", Boolean(refused));
}

function seat({ place, name, role, calls, inTurn, cards, backs }) {
  const hand = [...cards.map((each) => card(each, true)), ...Array.from({ length: backs }, () => element("i", "tb-back"))];
  return element("div", `tb-seat tb-${place}${inTurn ? " tb-in-turn" : ""}`, [
    text("tb-name", name), text("tb-role", role), element("div", "tb-held", hand), text("tb-calls", calls),
  ]);
}

function slot({ place, played, order, isNew }) {
  const made = element("div", `tb-slot tb-${place}${isNew ? " tb-new" : ""}`, [played && card(played)]);
  made.style.zIndex = order;
  return made;
}

function corner({ place, title, lines = [], cards = [] }) {
  const shown = element("div", "tb-held", cards.map((each) => card(each, true)));
  return element("div", `tb-corner tb-at-${place}`, [text("tb-role", title), ...lines.map((line) => text("", line)), shown]);
}

function offer(table, frame, waits) {
  const { data, tap } = table;
  const group = table.querySelector(".tb-moves");
  const focused = group.contains(document.activeElement) || (group.hadFocus && document.activeElement === document.body);
  const closed = waits || (tap && !data.quick);
  const [calls, rows] = [waits ? [] : data.calls, frame.rows ?? []];
  const offers = [...calls, ...rows.flat()];
  layOut(group, calls, rows, data);
  group.querySelectorAll("button").forEach((button, index) => {
    const { move, why = "", legal = true, marked = false } = offers[index];
    const isPlayed = Boolean(tap?.moves.includes(move)) && button.matches(".tb-card");
    Object.assign(button, { disabled: closed || !legal || isPlayed, onclick: () => choose(table, frame, button, offers[index]) });
    button.classList.toggle("tb-marked", marked);
    button.classList.toggle("tb-played", isPlayed);
    // A disabled button hears no taps, so its holder does.
    Object.assign(button.parentElement, { title: why, onclick: () => why && !closed && say(table, why, true) });
  });
  Object.assign(group, { ariaLabel: data.label, hidden: !offers.length, hadFocus: focused });
  group.classList.toggle("tb-choosing", !closed && !calls.length);
  if (focused && !group.querySelector(":enabled:focus")) group.querySelector(":enabled")?.focus({ preventScroll: true });
}

// The same moves keep their buttons: one that is replaced between a press and its release loses the tap.
function layOut(group, calls, rows, { quick, suitLength }) {
  const layout = JSON.stringify([calls, ...rows].map((row) => row.map(({ name }) => name)));
  if (group.layout === layout) return;
  group.layout = layout;
  const row = (className, buttons) => element("div", className, buttons.map((button) => element("span", "", [button])));
  group.replaceChildren(
    row("tb-call-row", calls.map(({ name }) => element("button", "tb-call", [name]))),
    ...rows.map((cards) => row(`tb-row tb-of-${suitLength}`, cards.map((each) => card(each, quick, "button")))),
  );
}

// Until the server has answered, every tap is sent with those before it, so that none is lost or taken twice.
function choose(table, frame, button, played) {
  const { data, tap } = table;
  if (!data.quick && justTapped(table)) return;
  const mine = { id: Math.random(), deal: data.deal, at: tap?.at ?? data.at, moves: [...(tap?.moves ?? []), played.move] };
  Object.assign(table, { tap: mine, tappedAt: performance.now(), ariaBusy: true });
  table.send(mine);
  table.querySelector(".tb-moves").hadFocus = document.activeElement === button;
  if (button.matches(".tb-card")) {
    const { place } = frame.seats.find(({ inTurn }) => inTurn) ?? {};
    if (!data.quick) table.querySelector(`.tb-slot.tb-${place}`).replaceWith(slot({ place, played, order: 4 }));
    button.classList.add("tb-played");
  }
  if (!data.quick) for (const each of table.querySelectorAll("button")) each.disabled = true;
  setTimeout(() => {
    if (table.tap !== mine) return;
    table.tap = undefined;
    show(table, table.data.frames.at(-1));
  }, NO_ANSWER);
}
