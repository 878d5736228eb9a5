// What keeps a hurried user's clicks in order. The server echoes `held` when it has taken all edits before it.
let typed = false;
let held;
let tell;
let pause;

export default function ({ data, setStateValue }) {
  tell = (token) => setStateValue("held", token);
  if (held?.token === data) release();
}

function release() {
  const link = held?.link;
  [held, typed] = [undefined, false];
  link?.click();
}

addEventListener("input", ({ target }) => {
  if (!target.matches("textarea, input[type=text], input[type=number]") || target.role === "combobox") return;
  typed = true;
  // A note is also saved when its writer pauses, since Back and a reload give no warning.
  clearTimeout(pause);
  const save = new KeyboardEvent("keydown", { key: "Enter", ctrlKey: true, bubbles: true });
  if (target.closest('[class*="st-key-note-"]')) pause = setTimeout(() => target.dispatchEvent(save), 1000);
}, true);

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([download], [target=_blank])");
  // The second click of a double click would land on whatever the first has put there.
  const button = event.target.closest("button");
  const repeated = event.detail === 2 && button && !button.closest('[class*="st-key-again-"], [data-testid="stNumberInput"]');
  // Another page would drop what was just typed on this one.
  const early = link && typed && !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (early) {
    const mine = (held = { link, token: Math.random() });
    setTimeout(() => tell(mine.token), 50);
    setTimeout(() => held === mine && release(), 5000);
  }
  if (repeated || early) {
    event.preventDefault();
    event.stopPropagation();
  } else if (link?.closest('[data-testid="stSidebar"]') && matchMedia("(max-width: 767px)").matches) {
    // On a phone the menu lies over the page.
    document.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  }
}, true);

addEventListener("click", async ({ target }) => {
  const button = target.closest(".tb-copy button");
  if (!button) return;
  const field = button.previousElementSibling;
  field.select();
  // A phone that reaches Trickbook over plain HTTP has no navigator.clipboard.
  const copied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(() => true, () => document.execCommand("copy"));
  if (copied) button.textContent = button.dataset.done;
});
