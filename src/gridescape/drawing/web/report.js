// Starts a report. The address names the level that is open, so Back works and a link can be shared.

const rows = [...document.querySelectorAll("tbody tr")];
const replayOf = (row) => row.querySelector("script");
const wordsOf = (row) =>
  [...row.querySelectorAll(".result, .file, p, li")]
    .map((part) => (part.matches("li") ? "warning: " : "") + part.textContent)
    .join(" ");
let viewer = null;
let openRow = null;

async function showAddress() {
  const address = location.hash;
  const row = rows.find((other) => `#${other.dataset.level}` === address && replayOf(other));
  const scene = row && (await unpack(replayOf(row).textContent));
  if (address !== location.hash) return;
  viewer?.close();
  viewer = null;
  byId("summary").hidden = Boolean(row);
  byId("replay").hidden = !row;
  byId("mount").innerHTML = scene?.markup ?? ""; // page.py has escaped the users' text in it
  if (row) {
    const others = rows.filter((other) => other === row || (!other.hidden && replayOf(other)));
    for (const [id, offset] of [["previous", -1], ["next", 1]]) {
      const other = others[others.indexOf(row) + offset];
      if (other) byId(id).href = `#${other.dataset.level}`;
      else byId(id).removeAttribute("href");
    }
    byId("file").textContent = byId("file").title = row.querySelector(".file").textContent;
    scrollTo(0, 0);
    viewer = new Viewer(scene);
  } else if (openRow) {
    openRow.scrollIntoView({ block: "center" });
    openRow.querySelector(".level a").focus();
  }
  openRow = row;
}

byId("filter").hidden = false;
byId("filter").oninput = (event) => {
  const sought = event.target.value.trim().toLowerCase();
  for (const row of rows) row.hidden = !wordsOf(row).toLowerCase().includes(sought);
};
onhashchange = showAddress;
await showAddress();
document.body.dataset.ready = "true";
