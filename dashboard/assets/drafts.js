// A box sends its text when it is left, which a reload, Back or closing the tab does not wait for.
// So the browser keeps such text, and hands it to the server when that guide or notebook is next open.
const STORAGE = "trickbook-drafts";
const typing = new Map(); // a draft for each box
let open;

export default function ({ data, setStateValue }) {
  for (const [box, draft] of typing) {
    if (!box.isConnected) putAside(box);
    else if (draft.sent) typing.delete(box);
    else if (data.key === open.key) draft.document = data.document; // which its first change gives a number
  }
  open = data;
  const waiting = store((drafts) => drafts.filter(({ id }) => !data.taken.includes(id)));
  const mine = waiting.filter((draft) => draft.document === data.document);
  if (mine.length) setStateValue("drafts", mine);
}

function store(change) {
  try {
    const drafts = change(JSON.parse(localStorage.getItem(STORAGE)) ?? []);
    localStorage.setItem(STORAGE, JSON.stringify(drafts));
    return drafts;
  } catch {
    return []; // the browser may forbid it
  }
}

function putAside(box) {
  const draft = typing.get(box);
  typing.delete(box);
  if (draft.text !== draft.before) store((drafts) => [...drafts, draft]);
}

function markSent(box) {
  if (typing.has(box)) typing.get(box).sent = true;
}

addEventListener("beforeinput", ({ target: box }) => {
  const name = box.closest(`[class*="-${open.key}-"]`)?.className.match(`st-key-(\\w+)-${open.key}-(?:(\\d+)-)?\\d`);
  if (!name || typing.get(box)?.sent === false) return;
  const [, part, item = ""] = name;
  const id = `${Math.random()}`;
  typing.set(box, { id, document: open.document, part, item, before: box.value, text: box.value, sent: false });
}, true);

addEventListener("input", ({ target: box }) => {
  if (typing.has(box)) typing.get(box).text = box.value;
}, true);

addEventListener("focusout", ({ target }) => markSent(target), true);

addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey || target.tagName === "INPUT")) markSent(target);
}, true);

addEventListener("pagehide", () => [...typing.keys()].forEach(putAside));
