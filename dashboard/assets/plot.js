// A figure between two pieces of text, with a row of buttons.
// Plotly holds the page up while it draws, so the figures in view go first, and the others when all is quiet.
const QUIET = 700; // milliseconds
const waiting = new Set();
let drawing = false;
let quietTimer;

export default function ({ data, parentElement, setTriggerValue }) {
  const [above, holder, below, row] = parentElement.querySelector(".tb-plot").children;
  above.innerHTML = data.above;
  below.innerHTML = data.below;
  row.press = (action) => setTriggerValue("action", action);
  // Buttons that stay the same keep the focus.
  if (changed(row, "buttons", JSON.stringify(data.buttons))) row.replaceChildren(...data.buttons.map(buttonFor));
  holder.hidden = !data.figure;
  if (holder.hidden) return;
  holder.ariaLabel = data.description;
  holder.failure = data.failure;
  holder.style.height = `${data.height}px`;
  if (changed(holder, "figure", data.figure)) request(holder);
  views.observe(holder);
  sizes.observe(holder);
  return () => forget(holder);
}

function changed(owner, property, value) {
  const old = owner[property];
  owner[property] = value;
  return old !== value;
}

function buttonFor({ action, title, icon }) {
  const button = document.createElement("button");
  button.textContent = title;
  button.prepend(Object.assign(document.createElement("span"), { textContent: icon, ariaHidden: true, translate: false }));
  button.onclick = () => button.parentElement.press(action);
  return button;
}

const views = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) target.inView = isIntersecting;
  drawWaiting();
});

const sizes = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (changed(target, "room", Math.floor(contentRect.width))) request(target);
  }
});

function request(holder) {
  holder.ariaBusy = true;
  waiting.add(holder);
  setTimeout(drawWaiting);
  clearTimeout(quietTimer);
  quietTimer = setTimeout(() => {
    quietTimer = undefined;
    drawWaiting();
  }, QUIET);
}

function forget(holder) {
  waiting.delete(holder);
  views.unobserve(holder);
  sizes.unobserve(holder);
  if (holder.layout) Plotly.purge(holder);
}

function nextToDraw() {
  const shown = [...waiting].filter((holder) => holder.room);
  return shown.find((holder) => holder.inView) ?? (quietTimer ? undefined : shown[0]);
}

async function drawWaiting() {
  if (drawing) return;
  drawing = true;
  for (let holder; (holder = nextToDraw()); await new Promise((resume) => setTimeout(resume))) {
    waiting.delete(holder);
    await draw(holder).catch((error) => {
      reportError(error);
      holder.textContent = holder.failure;
    });
    holder.ariaBusy = waiting.has(holder);
  }
  drawing = false;
}

async function draw(holder) {
  await loadPlotly();
  const { data, layout } = JSON.parse(holder.figure);
  layout.width = fitCells({ data, layout }, holder.room);
  // A table that cannot be made to fit scrolls sideways.
  holder.style.overflowX = layout.width > holder.room ? "auto" : "hidden";
  if (holder.textContent === holder.failure) Plotly.purge(holder).replaceChildren();
  await Plotly.react(holder, data, layout, { displayModeBar: false, showSendToCloud: false });
}
