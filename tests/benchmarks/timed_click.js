// Clicks, and gives the seconds until the whole page has arrived and what is in view is drawn.
async (element) => {
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  const frame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  const all = (selector) => [...document.querySelectorAll(`[data-testid="stMain"] ${selector}`)];
  const inView = (each) => each.getBoundingClientRect().top < innerHeight;
  const UNDRAWN = '.tb-plot [role="img"]:not([aria-busy="false"], [hidden])';  // a strategy card is text, and has no figure
  const UNMOUNTED = '.stBidiComponent:not(:has([class*="tb-"], img))';
  const NOT_READY = `:is(${UNDRAWN}, ${UNMOUNTED}, [data-testid="stSkeleton"])`;

  // A reader looks at the page before.
  do await pause(2000);
  while (all(UNDRAWN).length);

  const app = document.querySelector('[data-testid="stApp"]');
  const start = performance.now();
  let ended = false;
  const watch = new MutationObserver(() => (ended = app.dataset.testScriptState === "notRunning"));
  watch.observe(app, { attributeFilter: ["data-test-script-state"] });
  element.click();
  while (!ended || all(NOT_READY).some(inView)) await frame();
  watch.disconnect();
  return (performance.now() - start) / 1000;
}
