// With several datasets, the page shows one at a time.

const datasetMenu = document.getElementById("dataset");

function showDataset() {
  for (const group of document.querySelectorAll("[data-dataset]")) {
    group.hidden = group.dataset.dataset !== datasetMenu.value;
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.hidden = !document.getElementById(link.hash.slice(1)).querySelector(":scope > :not([hidden])");
  }
}

if (datasetMenu) {
  datasetMenu.addEventListener("change", showDataset);
  showDataset();
}
