// The visitor's browser draws the files, so that the server needs no Chrome. This follows picture.js.
export default function ({ data, parentElement }) {
  const row = parentElement.querySelector(".formats");
  row.replaceChildren(
    ...data.formats.map((format) => {
      const button = document.createElement("button");
      button.textContent = format.toUpperCase();
      button.title = data.hint;
      button.onclick = async () => save(await fileOf(data, format), `${data.name}.${format}`);
      return button;
    }),
  );
  if (data.preview) preview(data, parentElement.querySelector("img"));
}

async function pictureOf(data) {
  // Streamlit loads Plotly along with the page's first chart.
  while (!window.Plotly) await new Promise((resume) => setTimeout(resume, 100));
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
