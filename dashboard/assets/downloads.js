// The visitor's browser draws the files, so that the server needs no Chrome. This follows picture.js.
export default function ({ data, parentElement }) {
  const row = parentElement.querySelector(".formats");
  row.latest = data;
  if (!row.children.length) row.append(...(data.formats ?? []).map((format) => buttonFor(format, row)));
  for (const button of row.children) button.title = data.hint;
  if (data.preview) preview(data, parentElement.querySelector("img"));
  if (data.file && row.saved !== data.click) {
    row.saved = data.click;
    save(new Blob([Uint8Array.from(atob(data.file), (each) => each.charCodeAt(0))]), data.name);
  }
}

function buttonFor(format, row) {
  const button = document.createElement("button");
  button.textContent = format.toUpperCase();
  button.onclick = async () => {
    // The click may have ended the typing of a title, which the server has yet to send back.
    do await pause(250);
    while (document.querySelector('[data-test-script-state="running"], [data-test-script-state="rerunRequested"]'));
    save(await fileOf(row.latest, format), `${row.latest.name}.${format}`);
  };
  return button;
}

function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

async function pictureOf(data) {
  // Streamlit loads Plotly along with the page's first chart.
  while (!window.Plotly) await pause(100);
  return JSON.parse(data.picture);
}

async function fileOf(data, format) {
  if (format === "csv") return new Blob([data.csv], { type: "text/csv" });
  const picture = await pictureOf(data);
  if (format === "png") return pictureAsPng(picture, data.dpi);
  return new Blob([(await pictureAsSvg(picture)).text], { type: "image/svg+xml" });
}

function save(file, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function preview(data, image) {
  image.wanted = data;
  const svg = await pictureAsSvg(await pictureOf(data));
  // A later change may have been drawn sooner.
  if (image.wanted === data) Object.assign(image, { src: svgAddress(svg), alt: data.preview, hidden: false });
}
