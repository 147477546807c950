// The Anatomy tab, which is worked out again only when it is in sight.

import { tilingOf } from "../field/tilings.js";
import { byId, onClick, showMarkup } from "../shell/dom.js";
import { Errand } from "../shell/errand.js";
import { report } from "../shell/notices.js";
import { currentTab, onTab } from "../shell/tabs.js";
import { showLegend } from "./stage.js";

const REPLAY_MILLISECONDS = 5000;
const LONGEST_STAGE = 450;

/** @param {number} milliseconds */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../explorer/playback.js").Playback} playback
 * @param {import("../field/field.js").Field} field
 */
export function setUpAnatomy(engine, explorer, playback, field) {
  const replay = new Errand(byId("watch-relaxation"), "Stop watching");
  let [subject, working] = ["", new AbortController()];

  function refresh() {
    const { link, space, law } = explorer.world;
    const wanted = JSON.stringify([space.key, law.gates]);
    byId("watch-relaxation").hidden = space.kind !== "voronoi";
    if (currentTab() !== "anatomy" || wanted === subject) return;
    // The baked report stands until the universe changes; another universe's must not.
    if (subject || explorer.origin !== "address")
      showMarkup(byId("anatomy-report"), "<p>Working it out…</p>");
    subject = wanted;
    working.abort();
    working = new AbortController();
    engine.call("anatomy", { link }, { signal: working.signal }).then(
      (html) => showMarkup(byId("anatomy-report"), html),
      (error) => {
        if (subject === wanted) subject = "failed";
        report(error);
      },
    );
  }

  /** @param {{signal: AbortSignal}} options */
  async function watch({ signal }) {
    playback.pause();
    await explorer.idle();
    const { link, space } = explorer.world;
    const milliseconds = Math.min(LONGEST_STAGE, REPLAY_MILLISECONDS / Number(space.fields.r));
    try {
      for (let iteration = 0, last = false; !last; iteration++) {
        const stage = await engine.call("relaxation", { link, iteration }, { signal });
        field.show(tilingOf(stage.tiling), stage);
        showLegend(stage);
        last = stage.last;
        await wait(iteration === 0 || last ? 2 * LONGEST_STAGE : milliseconds);
      }
    } finally {
      field.show(explorer.tiling, explorer.frame);
      showLegend(explorer.frame);
    }
  }

  onClick("watch-relaxation", () => replay.toggle(watch));
  playback.addEventListener("change", () => playback.playing && replay.stop());
  for (const listen of [onTab, (/** @type {() => void} */ action) => explorer.on("world", action)]) {
    listen(() => {
      replay.stop();
      refresh();
    });
  }
}
