// Saves a file, or shows its preview. Pictures are drawn here by picture.js, so that the server needs no Chrome.
const saved = new Set();

export default async function ({ data, parentElement }) {
  if (data.preview) return preview(data, parentElement.querySelector("img"));
  if (saved.has(data.click)) return;
  saved.add(data.click);
  save(await fileOf(data), data.name);
}

async function pictureOf(data) {
  await loadPlotly();
  return JSON.parse(data.picture);
}

async function fileOf(data) {
  if (!data.picture) return new Blob([Uint8Array.from(atob(data.file), (each) => each.charCodeAt(0))]);
  const picture = await pictureOf(data);
  if (data.name.endsWith(".png")) return pictureAsPng(picture, data.dpi);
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
