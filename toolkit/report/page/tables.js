// Sorting and filtering, for every table.

const collator = new Intl.Collator(undefined, { numeric: true });

function sortKey(cell) {
  return "value" in cell.dataset ? Number(cell.dataset.value) : cell.textContent || null;
}

function sortRows(box) {
  const heading = box.querySelector("th[aria-sort]");
  if (!heading) return;
  const sign = heading.getAttribute("aria-sort") === "ascending" ? 1 : -1;
  const body = box.querySelector("tbody");
  const keyed = [...body.rows].map((row) => [sortKey(row.cells[heading.cellIndex]), row]);
  keyed.sort(([a], [b]) => {
    if (a === null || b === null) return (a === null) - (b === null); // Empty cells stay last.
    return sign * (typeof a === "number" ? a - b : collator.compare(a, b));
  });
  for (const [, row] of keyed) body.append(row);
}

function filterRows(box) {
  const terms = (box.querySelector("input")?.value ?? "").toLowerCase().split(/\s+/);
  const menus = [...box.querySelectorAll("select[data-menu]")];
  let chosen = 0;
  let shown = 0;
  for (const row of box.querySelector("tbody").rows) {
    const isChosen = menus.every((menu) => row.dataset["menu" + menu.dataset.menu] === menu.value);
    const text = [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
    row.hidden = !(isChosen && terms.every((term) => text.includes(term)));
    chosen += isChosen;
    shown += !row.hidden;
  }
  const count = box.querySelector("output");
  const total = `${chosen} ${chosen === 1 ? "row" : "rows"}`;
  if (count) count.value = shown < chosen ? `${shown} of ${total}` : total;
}

function sortBy(box, heading) {
  const order = heading.getAttribute("aria-sort") === "ascending" ? "descending" : "ascending";
  box.querySelector("th[aria-sort]")?.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  sortRows(box);
}

for (const box of document.querySelectorAll(".table")) {
  for (const heading of box.querySelectorAll("th")) {
    heading.addEventListener("click", () => sortBy(box, heading));
  }
  box.addEventListener("input", () => filterRows(box));
  filterRows(box);
}
