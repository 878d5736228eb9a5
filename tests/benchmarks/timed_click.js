// Clicks, and gives the seconds until all that is in view is new and drawn, and until the script has ended too.
async (element) => {
  const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
  const frame = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
  const all = (selector) => [...document.querySelectorAll(`[data-testid="stMain"] ${selector}`)];
  const inView = (each) => each.getBoundingClientRect().top < innerHeight;
  const UNDRAWN = '.tb-plot [role="img"]:not([aria-busy="false"])';
  const NOT_READY = `:is(${UNDRAWN}, [data-testid="stSkeleton"], .stBidiComponent:not(:has(.tb-plot)))`;

  // A reader looks at the page before.
  do await pause(2000);
  while (all(UNDRAWN).length);

  const app = document.querySelector('[data-testid="stApp"]');
  const figures = () => new Map(all('.tb-plot [role="img"]').map((each) => [each, each.figure]));
  const before = figures();
  const start = performance.now();
  let ended = false;
  const watch = new MutationObserver(() => (ended = app.dataset.testScriptState === "notRunning"));
  watch.observe(app, { attributeFilter: ["data-test-script-state"] });
  element.click();

  // Charts arrive from the top, so a new one below the window means that those in it have all come.
  const pastTheWindow = () => [...figures()].some(([each, figure]) => !inView(each) && before.get(each) !== figure);
  const until = async (done) => {
    while (!done() || all(NOT_READY).some(inView)) await frame();
    return (performance.now() - start) / 1000;
  };
  const seconds = [await until(() => ended || (pastTheWindow() && !all('[data-stale="true"]').some(inView)))];
  seconds.push(await until(() => ended));
  watch.disconnect();
  return seconds;
}
