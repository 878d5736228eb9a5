// Streamlit does not tell the browser how long it may keep the script. Its address names the version, so any copy is right.
function loadPlotly() {
  window.plotlyLoaded ??= fetch(PLOTLY_ADDRESS, { cache: "force-cache" })
    .then((response) => (response.ok ? response : fetch(PLOTLY_ADDRESS, { cache: "reload" })))
    .then((response) => response.blob())
    .then((script) => import(URL.createObjectURL(script)))
    .catch((error) => {
      delete window.plotlyLoaded;
      throw error;
    });
  return window.plotlyLoaded;
}
