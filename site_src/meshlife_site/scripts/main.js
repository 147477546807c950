// Puts the page together.

import { setUpAtlas } from "./atlas/atlas.js";
import { Engine } from "./engine/client.js";
import { Explorer } from "./explorer/explorer.js";
import { Playback } from "./explorer/playback.js";
import { Field } from "./field/field.js";
import { Tools } from "./field/tools.js";
import { setUpAnatomy } from "./panels/anatomy.js";
import { setUpSelftest, setUpVerifying } from "./panels/checks.js";
import { setUpComposer } from "./panels/composer.js";
import { setUpHunt } from "./panels/hunt.js";
import { setUpImports } from "./panels/imports.js";
import { setUpReels } from "./panels/reels.js";
import { setUpSettings } from "./panels/settings.js";
import { setUpShare } from "./panels/share.js";
import { setUpShelf } from "./panels/shelf.js";
import { setUpStage, showWork } from "./panels/stage.js";
import { setUpStudy } from "./panels/study.js";
import { followAddress } from "./shell/address.js";
import { byId } from "./shell/dom.js";
import { setUpKeys } from "./shell/keys.js";
import { clearProblem, report, showProblem } from "./shell/notices.js";
import { setUpTheme } from "./shell/theme.js";

const engine = new Engine({
  onProgress: (share, label) => showWork({ share, label }),
  onReady() {
    showWork(null);
    explorer.idle().then(() => engine.call("warm_up").catch(report));
  },
  onFailure(message) {
    showWork(null);
    playback.pause();
    showProblem(`${message} Your universe and drawing are kept.`, {
      label: "Restart the engine",
      run: restart,
    });
  },
});

function restart() {
  clearProblem();
  engine.restart();
  explorer.resume();
}

const explorer = new Explorer(engine);
const playback = new Playback(explorer);
const field = new Field(explorer.tiling, explorer.frame);
const tools = new Tools(explorer, field);

setUpStage(explorer, playback, field, tools);
setUpSettings(explorer);
setUpComposer(explorer);
setUpStudy(explorer, playback);
setUpHunt(engine, explorer, playback);
setUpAnatomy(engine, explorer, playback, field);
setUpShare(engine, explorer, playback);
setUpImports(explorer, playback, tools);
setUpShelf(engine, explorer);
setUpVerifying(engine);
setUpSelftest(engine);
setUpReels(engine);
setUpAtlas(engine);
setUpKeys(tools);
setUpTheme();
explorer.announce();
followAddress(explorer, playback);

byId("field").classList.toggle("waiting", explorer.leaving);
explorer.on("settled", () => byId("field").classList.remove("waiting"));
