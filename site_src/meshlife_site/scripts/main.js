// Puts the page together.

import { setUpAtlas } from "./atlas/atlas.js";
import { setUpClips } from "./clips/clips.js";
import { setUpCompare } from "./compare/compare.jsx";
import { setUpComparedFigures } from "./compare/figures.jsx";
import { setUpDocs } from "./docs/docs.js";
import { setUpBakedExperiments } from "./docs/experiments.js";
import { baked } from "./engine/baked.js";
import { Engine } from "./engine/client.js";
import { isLasting } from "./engine/failures.js";
import { Explorer } from "./explorer/explorer.js";
import { LawText } from "./explorer/law-text.js";
import { Field } from "./field/field.js";
import { tilingOf } from "./field/tilings.js";
import { Tools } from "./field/tools.js";
import { drafts } from "./forms/editor.jsx";
import { setUpForms } from "./forms/forms.jsx";
import { setUpObjectActions } from "./objects/actions.js";
import { setUpCensus } from "./objects/census.js";
import { setUpIdentify } from "./objects/identify.js";
import { setUpAnatomy } from "./panels/anatomy.js";
import { setUpSelftest, setUpVerifying } from "./panels/checks.js";
import { setUpColouring } from "./panels/colouring.js";
import { setUpHunt } from "./panels/hunt.js";
import { setUpImports } from "./panels/imports.js";
import { Playback } from "./panels/playback.js";
import { setUpPoster } from "./panels/poster.js";
import { setUpShare } from "./panels/share.js";
import { setUpShelf } from "./panels/shelf.js";
import { setUpStage, showWork } from "./panels/stage.js";
import { Subject } from "./panels/subject.js";
import { setUpTimeline } from "./panels/timeline.js";
import { Address } from "./shell/address.js";
import { control } from "./shell/dom.js";
import { submitFormsByClick } from "./shell/forms.js";
import { watchForKeyboard } from "./shell/keyboard-room.js";
import { setUpKeys } from "./shell/keys.js";
import { clearProblem, clearRefusal, remark, report, showProblem } from "./shell/notices.js";
import { ignoreScrollsOnSliders } from "./shell/sliders.js";
import { onTab, stageIsShown } from "./shell/tabs.js";
import { setUpTheme } from "./shell/theme.js";

const engine = new Engine({
  onProgress: (share, label) => showWork({ share, label }),
  onReady() {
    showWork(null);
    explorer.idle().then(() => engine.call("warm_up", {}).catch(report));
  },
  onFailure(message) {
    showWork(null);
    playback.pause();
    if (isLasting(message)) return showProblem(message);
    showProblem(`${message} Your universe and drawing are kept.`, {
      label: "Restart the engine",
      run: restart,
    });
  },
});

function restart() {
  clearProblem();
  engine.restart();
  explorer.queue.resume();
  document.dispatchEvent(new Event("restart"));
}

const { opening } = baked;
const firstTiling = tilingOf(opening.tiling);
const newExplorer = () =>
  new Explorer({ engine, notices: { report, remark, clearRefusal }, tilingOf, opening }, firstTiling);
const explorer = newExplorer();
const subject = new Subject(explorer, newExplorer);
const { state } = explorer;
const playback = new Playback(explorer, {
  speed: () => Number(control("speed").value),
  isShown: stageIsShown,
});
onTab(() => playback.wake());
const field = new Field(state.tiling.value, state.frame.value);
const tools = new Tools(explorer, field, playback);
const lawText = new LawText(explorer, drafts, report);

setUpStage(explorer, playback, field, tools);
setUpPoster(state);
setUpTimeline(explorer, playback);
setUpForms(explorer, lawText);
setUpColouring(explorer);
setUpIdentify(engine, explorer, playback, field);
setUpCompare(engine, explorer, playback);
setUpComparedFigures(engine);
setUpHunt(engine, explorer, playback);
setUpCensus(engine, explorer);
setUpAnatomy(engine, explorer, playback, field);
setUpShare(subject, playback, field);
setUpImports(explorer, playback, tools, lawText);
setUpObjectActions(engine, state, field, setUpShelf(engine, subject));
setUpVerifying(engine);
setUpBakedExperiments(engine);
setUpSelftest(engine);
setUpClips(engine);
setUpDocs();
setUpAtlas(engine);
setUpKeys(explorer, tools);
setUpTheme();
ignoreScrollsOnSliders();
watchForKeyboard();
submitFormsByClick();
new Address(explorer, playback).follow();

// early.js sets the first of these before this script has come, and reports it if the second never appears.
state.awaited.subscribe((awaited) => document.documentElement.classList.toggle("awaiting", awaited));
document.documentElement.classList.add("started");
