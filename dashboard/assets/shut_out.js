// Streamlit tries for ever to reconnect. If the server now refuses this browser, show its reason instead.
window.watchingConnection ??= setInterval(async () => {
  if (document.querySelector('[data-test-connection-state="CONNECTED"]')) return;
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.headers.has("Trickbook-Notice")) location.reload();
}, 2000);
