// Swaps the key in the address for a cookie, and leaves no step with the key in the tab's history.
async function enter() {
  const key = location.hash.slice(1);
  const refusal = document.querySelector("main");
  history.replaceState(null, "", location.pathname);
  refusal.hidden = true;
  const answer = await fetch("key", { method: "POST", headers: { "Trickbook-Key": key } }).catch(() => null);
  if (answer?.ok) location.replace("./");
  else refusal.hidden = false;
}
addEventListener("hashchange", enter);
enter();
