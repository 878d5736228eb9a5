// The visitor's browser draws the files, so that the server needs no Chrome.
export default function ({ data, parentElement }) {
  const row = parentElement.querySelector(".formats");
  row.replaceChildren(
    ...data.formats.map((format) => {
      const button = document.createElement("button");
      button.textContent = format.toUpperCase();
      button.title = data.hint;
      button.onclick = () => (format === "csv" ? saveTable(data) : savePicture(data, format));
      return button;
    }),
  );
}

function saveTable({ csv, name }) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  link.download = `${name}.csv`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function savePicture({ figure, name, scale }, format) {
  // Streamlit loads Plotly along with the page's first chart.
  while (!window.Plotly) await new Promise((resume) => setTimeout(resume, 100));
  const spec = JSON.parse(figure);
  const { width, height } = spec.layout;
  await window.Plotly.downloadImage(spec, { format, width, height, filename: name, scale: format === "png" ? scale : 1 });
}
