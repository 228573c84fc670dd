// Starts a report. The address names the level that is open, so Back works and a link can be shared.

import { element, grouped, part } from "./helpers.js";
import { readGlyphs, readScene } from "./scene.js";
import { Viewer } from "./viewer.js";

const PREFIX = "#level=";
const glyphs = await readGlyphs(part(document, "#glyphs").textContent);
/** @type {HTMLElement[]} */
const rows = [...part(document, "tbody").querySelectorAll("tr")];
const headline = document.title;
/** @type {Viewer | null} */ let viewer = null;
/** @type {HTMLElement | undefined} */ let openRow;

/** @param {string} id */
const byId = (id) => part(document, `#${id}`);

// Programs that pass a link on differ in what they escape, and a file's name need not be UTF-8.
/** @param {string} address */
const bytesOf = (address) => address.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));

/** All that a row says but its name, with the warnings in full that it only points to. @param {HTMLElement} row */
function findingsOf(row) {
  const findings = /** @type {Element} */ (part(row, ".findings").cloneNode(true));
  for (const pointer of findings.querySelectorAll(".pointer")) {
    pointer.replaceWith(part(document, `${pointer.getAttribute("href")} p`).cloneNode(true));
  }
  const numbers = [...row.querySelectorAll(".number:not(:empty)")].map((cell) =>
    element("span", "number", `${cell.getAttribute("data-label")} ${cell.textContent} `),
  );
  findings.prepend(element("p", "figures", part(row, ".result").cloneNode(true), " ", ...numbers));
  return findings;
}

async function showAddress() {
  const [address, skip = "0"] = location.hash.split(/&skip=(\d+)$/);
  const row = rows.find((other) => bytesOf(`#${other.id}`) === bytesOf(address));
  viewer?.dispose();
  viewer = null;
  byId("mount").replaceChildren();
  byId("summary").hidden = Boolean(row);
  byId("replay").hidden = !row;
  const lastRow = openRow;
  openRow = row;
  byId("missing").hidden = Boolean(row) || !address.startsWith(PREFIX);
  if (row) return showLevel(row, Number(skip));
  document.title = headline;
  if (!byId("missing").hidden) {
    const name = new URLSearchParams(address.slice(1).replace(/[+&]/g, encodeURIComponent)).get("level");
    byId("missing").textContent = `This report has no level called ${name}.`;
    byId("missing").scrollIntoView({ block: "center" });
  } else if (lastRow) {
    lastRow.scrollIntoView({ block: "center" });
    part(lastRow, ".file").focus();
  }
}

/** @param {HTMLElement} row @param {number} skip Which route round a lock to show, or 0. */
async function showLevel(row, skip) {
  const address = location.hash;
  const others = rows.filter((other) => other === row || !other.hidden);
  for (const [id, offset] of Object.entries({ previous: -1, next: 1 })) {
    const other = others[others.indexOf(row) + offset];
    if (other) byId(id).setAttribute("href", `#${other.id}`);
    else byId(id).removeAttribute("href");
  }
  document.title = byId("file").textContent = part(row, ".file").textContent;
  scrollTo(0, 0);
  const [replay, findings] = [row.querySelectorAll("script")[skip], findingsOf(row)];
  if (!replay) {
    const pictures = [...row.querySelectorAll("img")].map((image) => image.cloneNode());
    return byId("mount").append(element("main", "unplayed", findings, ...pictures));
  }
  const scene = await readScene(replay.textContent, glyphs);
  if (address !== location.hash || viewer) return;
  byId("mount").innerHTML = scene.markup ?? ""; // viewer.py has escaped the users' text in it
  byId("story").prepend(findings);
  viewer = new Viewer(byId("viewer"), scene, document);
}

/** A Mac may store a name's letters in parts, and 1000 should find 1,000. @param {string} words */
const plain = (words) =>
  words
    .normalize()
    .toLowerCase()
    .replace(/(\d),(?=\d{3})/g, "$1")
    .replace(/\s+/g, " ");
/** @type {string[] | undefined} */ let rowWords;

/** @param {HTMLElement} row */
function wordsOf(row) {
  const parts = [part(row, ".file"), ...findingsOf(row).querySelectorAll("p, li, pre")];
  return plain(parts.map((part) => part.textContent).join(" "));
}

/** @param {string} query */
function filter(query) {
  const sought = [...plain(query).matchAll(/"([^"]+)"|[^ "]+/g)].map(([word, phrase]) => phrase ?? word);
  rowWords ??= rows.map(wordsOf);
  for (const [at, words] of rowWords.entries()) rows[at].hidden = !sought.every((word) => words.includes(word));
  const left = rows.filter((row) => !row.hidden).length;
  const count = left ? `Showing ${grouped(left)} of ${grouped(rows.length)}.` : `No level matches “${query.trim()}”.`;
  byId("matches").textContent = sought.length ? count : "";
  part(document, "table").hidden = !left;
}

// Unlike navigator.clipboard, this also works where a build server shows the page over plain HTTP.
/** @param {Element} button */
function copy(button) {
  getSelection()?.selectAllChildren(/** @type {Element} */ (button.previousElementSibling));
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  button.addEventListener("blur", () => button.replaceChildren("Copy these lines"), { once: true });
}

for (const control of document.querySelectorAll("#search, .copy")) control.removeAttribute("hidden");
byId("filter").oninput = (event) => filter(/** @type {HTMLInputElement} */ (event.target).value);
document.addEventListener(
  "click",
  ({ target }) => target instanceof Element && target.matches(".copy") && copy(target),
);
addEventListener("hashchange", showAddress);
await showAddress();
document.body.dataset.ready = "true";
