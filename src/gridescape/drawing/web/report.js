// Starts a report. The address names the level that is open, so Back works and a link can be shared.

const PREFIX = "#level=";
const rows = [...document.querySelectorAll("tbody tr")];
const headline = document.title;
let viewer = null;
let openRow = null;

const element = (tag, className, ...content) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...content);
  return made;
};

// Programs that pass a link on differ in what they escape, and a file's name need not be UTF-8.
const bytesOf = (address) => address.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));

// All that a row says but its name, with the warnings in full that it only points to.
function findingsOf(row) {
  const findings = row.querySelector(".findings").cloneNode(true);
  for (const pointer of findings.querySelectorAll(".pointer")) {
    pointer.replaceWith(document.querySelector(`${pointer.hash} p`).cloneNode(true));
  }
  const numbers = [...row.querySelectorAll(".number:not(:empty)")].map((cell) =>
    element("span", "number", `${cell.dataset.label} ${cell.textContent} `),
  );
  findings.prepend(element("p", "figures", row.querySelector(".result").cloneNode(true), " ", ...numbers));
  return findings;
}

async function showAddress() {
  const address = location.hash;
  const row = rows.find((other) => bytesOf(`#${other.id}`) === bytesOf(address));
  viewer?.close();
  viewer = null;
  byId("mount").replaceChildren();
  byId("summary").hidden = Boolean(row);
  byId("replay").hidden = !row;
  const lastRow = openRow;
  openRow = row;
  byId("missing").hidden = Boolean(row) || !address.startsWith(PREFIX);
  if (row) return showLevel(row);
  document.title = headline;
  if (!byId("missing").hidden) {
    const name = new URLSearchParams(address.slice(1).replace(/[+&]/g, encodeURIComponent)).get("level");
    byId("missing").textContent = `This report has no level called ${name}.`;
    byId("missing").scrollIntoView({ block: "center" });
  } else if (lastRow) {
    lastRow.scrollIntoView({ block: "center" });
    lastRow.querySelector(".file").focus();
  }
}

async function showLevel(row) {
  const others = rows.filter((other) => other === row || !other.hidden);
  for (const [id, offset] of [["previous", -1], ["next", 1]]) {
    const other = others[others.indexOf(row) + offset];
    if (other) byId(id).href = `#${other.id}`;
    else byId(id).removeAttribute("href");
  }
  document.title = byId("file").textContent = row.querySelector(".file").textContent;
  scrollTo(0, 0);
  const [replay, findings] = [row.querySelector("script"), findingsOf(row)];
  if (!replay) {
    const pictures = [...row.querySelectorAll("img")].map((image) => image.cloneNode());
    return byId("mount").append(element("main", "unplayed", findings, ...pictures));
  }
  const scene = await unpack(replay.textContent);
  if (row !== openRow || viewer) return;
  byId("mount").innerHTML = scene.markup; // page.py has escaped the users' text in it
  byId("story").prepend(findings);
  viewer = new Viewer(scene);
}

// A Mac may store a name's letters in parts, and 1000 should find 1,000.
const plain = (words) => words.normalize().toLowerCase().replace(/(\d),(?=\d{3})/g, "$1").replace(/\s+/g, " ");
let rowWords = null;

function wordsOf(row) {
  const parts = [row.querySelector(".file"), ...findingsOf(row).querySelectorAll("p, li, pre")];
  return plain(parts.map((part) => part.textContent).join(" "));
}

function filter(query) {
  const sought = [...plain(query).matchAll(/"([^"]+)"|[^ "]+/g)].map(([word, phrase]) => phrase ?? word);
  rowWords ??= rows.map(wordsOf);
  rows.forEach((row, at) => (row.hidden = !sought.every((word) => rowWords[at].includes(word))));
  const left = rows.filter((row) => !row.hidden).length;
  const count = left ? `Showing ${grouped(left)} of ${grouped(rows.length)}.` : `No level matches “${query.trim()}”.`;
  byId("matches").textContent = sought.length ? count : "";
  document.querySelector("table").hidden = !left;
}

// Unlike navigator.clipboard, this also works where a build server shows the page over plain HTTP.
function copy(button) {
  getSelection().selectAllChildren(button.previousElementSibling);
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  button.onblur = () => (button.textContent = "Copy these lines");
}

for (const part of document.querySelectorAll("#search, .copy")) part.hidden = false;
byId("filter").oninput = (event) => filter(event.target.value);
document.addEventListener("click", ({ target }) => target.matches(".copy") && copy(target));
onhashchange = showAddress;
await showAddress();
document.body.dataset.ready = "true";
