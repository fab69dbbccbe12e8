// Starts the page's parts, once it knows the game.
import { attempt, emit } from "./app.js";
import { startDock } from "./dock.js";
import { startDocument } from "./edit/document.js";
import { startDocumentFields } from "./edit/fields.js";
import { startPointer } from "./edit/pointer.js";
import { startToolbar } from "./edit/toolbar.js";
import { startTree } from "./edit/tree.js";
import { startView } from "./edit/view.js";
import { startHeader } from "./header.js";
import { startKeys } from "./keys.js";
import { startNotices } from "./notices.js";
import { startControls } from "./play/controls.js";
import { startLiveFields } from "./play/fields.js";
import { startList } from "./play/list.js";
import { startTimeline } from "./play/timeline.js";
import { startViewport } from "./play/viewport.js";
import { readRun, readScene, startStatus } from "./status.js";
import { startSplitters } from "./ui/splitters.js";

const PARTS = [
  [startHeader, startKeys, startNotices, startSplitters, startDock],
  [startDocument, startView, startPointer, startToolbar, startTree, startDocumentFields],
  [startViewport, startControls, startList, startLiveFields, startTimeline],
];

const theme = localStorage.getItem("theme");
if (theme) document.documentElement.dataset.theme = theme;

await attempt(async () => {
  await readRun();
  await readScene();
  for (const start of PARTS.flat()) start();
  emit("mode");
  emit("scene");
  startStatus();
})();
