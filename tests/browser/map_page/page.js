// A host that only takes notes: `window.heard` lists what the map reported.
import { createMap } from "./index.js";

const texts = ["base.svg", "layout.json", "units.svg"].map(async (path) =>
  (await fetch(path)).text(),
);
const [baseSvg, layout, unitsSvg] = await Promise.all(texts);
const note = (name) => [name, (detail) => window.heard.push([name, detail])];
const names = ["onStack", "onSpace", "onHover", "onDragStart", "onDragOver", "onDrop"];
const handlers = Object.fromEntries(names.map(note));

window.heard = [];
window.map = createMap(document.querySelector("main"), { baseSvg, layout, unitsSvg, handlers });
