// Starts a page of one scene.

import { part } from "./helpers.js";
import { readGlyphs, readScene } from "./scene.js";
import { Viewer } from "./viewer.js";

const glyphs = await readGlyphs(part(document, "#glyphs").textContent);
new Viewer(part(document, "#viewer"), await readScene(part(document, "#scene").textContent, glyphs), document);
document.body.dataset.ready = "true";
