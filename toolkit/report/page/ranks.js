// The table of predicted against human ranks, filled from the data beside it.

function addNumber(row, value, show = String) {
  const cell = row.insertCell();
  cell.className = "number";
  if (value === null) return;
  cell.dataset.value = value;
  cell.textContent = show(value);
}

function showScore(score) {
  if (Math.abs(score) >= 1000 || score === 0) return String(score);
  return Math.abs(score) < 0.001 ? score.toExponential(1) : score.toFixed(3);
}

function addTrack(row, rank, human, n) {
  const cell = row.insertCell();
  if (rank === null) return;
  const track = cell.appendChild(document.createElement("span"));
  const along = (value) => (100 * (value - 1)) / Math.max(n - 1, 1);
  const mark = (tag, value) => {
    const element = track.appendChild(document.createElement(tag));
    element.style.left = along(value) + "%";
    return element;
  };
  track.className = "track";
  cell.dataset.value = rank - (human ?? 0);
  if (human !== null) {
    mark("s", Math.min(rank, human)).style.right = 100 - along(Math.max(rank, human)) + "%";
    mark("i", human);
  }
  mark("b", rank);
}

function showRanks(box, words, [name, places], method) {
  const order = (place) => method.human[place] ?? method.rank[place] ?? words.length + 1;
  const n = places.filter((place) => method.rank[place] !== null).length;
  const body = box.querySelector("tbody");
  body.replaceChildren();
  for (const place of [...places].sort((a, b) => order(a) - order(b))) {
    const row = body.insertRow();
    row.insertCell().textContent = words[place];
    addNumber(row, method.human[place]);
    addNumber(row, method.rank[place]);
    addNumber(row, method.score[place], showScore);
    addTrack(row, method.rank[place], method.human[place], n);
  }
  const spearman = new Map(method.spearman).get(name);
  const correlation = spearman == null ? "" : `Spearman ${spearman.toFixed(3)}, `;
  box.querySelector("strong").textContent = `${correlation}${n} of ${places.length} ranked`;
  box.classList.toggle("unrated", places.every((place) => method.human[place] === null));
  sortRows(box);
  filterRows(box);
}

for (const box of document.querySelectorAll(".ranks")) {
  const { words, lists, methods } = JSON.parse(box.querySelector("script").textContent);
  const [category, method] = box.querySelectorAll("select");
  const [main, others] = method.children;
  lists.forEach(([name], index) => category.append(new Option(name, index)));
  methods.forEach((m, index) => (m.isShown ? main : others).append(new Option(m.label, index)));
  if (!others.children.length) others.remove();
  method.selectedIndex = 0;
  const show = () => showRanks(box, words, lists[category.value], methods[method.value]);
  for (const menu of [category, method]) menu.addEventListener("change", show);
  show();
}
