// The share panel. It copies, saves and shelves the page's subject, which subject.js finds.

import { effect, signal } from "@preact/signals";
import { tableOf } from "../engine/tables.js";
import { all, byId, control, dialog, element, menu, onChange, onClick } from "../shell/dom.js";
import { currentTab, stageIsShown } from "../shell/tabs.js";
import { withCommas } from "../shell/wording.js";
import { setUpFiles } from "./share-files.js";
import { setUpLinks } from "./share-links.js";
import { aboutAwaited, aboutUniverse, showSubject } from "./subject-card.js";

/** @import { Subject } from "./subject.js" */

/**
 * Says what is being shared, and offers the other universes of the page. It returns the function to call as the panel
 * opens.
 * @param {Subject} subject
 * @param {import("@preact/signals").Signal<boolean>} open
 */
function setUpChoice(subject, open) {
  const which = menu("share-which");
  /** @type {import("./subject.js").Exhibit[]} */
  let offered = [];
  /** The universe for which a name may have been typed. */
  let named = "";

  async function choose() {
    if (!(await subject.choose(offered[which.selectedIndex]))) dialog("share-dialog").close();
  }

  effect(() => {
    if (!open.value) return;
    const [state, name] = [subject.explorer.value?.state, subject.name.value];
    const isComparison = Boolean(subject.compared.value);
    byId("share-actions").classList.toggle("of-comparison", isComparison);
    byId("share-experiment").hidden = !isComparison || currentTab() !== "compare";
    control("share-actions").disabled = !state;
    if (!state || state.awaited.value) return showSubject("share-subject", aboutAwaited(name || undefined));
    const [{ link, space, law, start }, { generation }] = [state.universe.value, state.frame.value];
    const settings = isComparison ? [law.name, start.description] : undefined;
    showSubject(
      "share-subject",
      aboutUniverse(state, { name, settings }),
      `Generation ${withCommas(generation)}`,
    );
    for (const button of all("[data-needs-lattice]", byId("share-dialog"))) button.hidden = !space.lattice;
    byId("picture-turns-row").hidden = !state.tiling.value.orientation;
    tableOf(space.digest).then((table) => {
      byId("share-no-properties").hidden = !space.digest || Boolean(table);
    });
    if (named && named !== link) control("shelve-name").value = "";
    named = link;
  });
  onChange("share-which", choose);

  return () => {
    const { exhibits, meant } = subject.candidates();
    offered = exhibits;
    const names = [...exhibits.map(({ name }) => name), "The universe in the Life tab"];
    which.replaceChildren(...names.map((name) => element("option", {}, name)));
    which.selectedIndex = meant;
    byId("share-which-row").hidden = !exhibits.length;
    byId("share-elsewhere").hidden = stageIsShown() || exhibits.length > 0;
    choose();
  };
}

/**
 * @param {Subject} subject
 * @param {import("./playback.js").Playback} playback
 * @param {import("../field/field.js").Field} field
 */
export function setUpShare(subject, playback, field) {
  const open = signal(false);
  let wasPlaying = false;
  const findSubject = setUpChoice(subject, open);
  setUpLinks(subject, open);
  setUpFiles(subject, playback, field);
  onClick("share", () => {
    wasPlaying = playback.playing.value;
    playback.pause();
    findSubject();
    open.value = true;
    byId("picture-part-row").hidden = !stageIsShown() || !field.partInView;
    dialog("share-dialog").showModal();
  });
  byId("share-dialog").addEventListener("close", () => {
    open.value = false;
    subject.choose();
    if (wasPlaying) playback.play();
  });
}
