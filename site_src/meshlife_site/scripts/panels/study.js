// The "Colour and identify" drawer.

import { all, byId, control, onChange, onClick, onSubmit, showMarkup } from "../shell/dom.js";
import { Errand } from "../shell/errand.js";
import { remark } from "../shell/notices.js";

/**
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../explorer/playback.js").Playback} playback
 */
export function setUpStudy(explorer, playback) {
  const errand = new Errand(byId("identify"), "Cancel", byId("identify-share"));
  const readHorizon = () => {
    if (!control("horizon").checkValidity()) return;
    explorer.horizon = control("horizon").valueAsNumber;
    if (explorer.view.name === "period") explorer.look({ name: "period" });
  };
  const jump = (/** @type {number} */ generation) => {
    playback.pause();
    explorer.seek(generation);
  };
  let [identifiedLink, cycleStart] = ["", 0];

  readHorizon();
  onChange("horizon", readHorizon);
  onChange("view", (name) => {
    explorer.look({ name, cell: explorer.inspected ?? undefined });
    if (name === "damage")
      remark("A copy of the universe has one cell flipped. Click another cell to flip that one.");
  });
  onSubmit("go-form", () => jump(control("go-to").valueAsNumber || 0));
  onClick("jump-to-cycle", () => jump(cycleStart));
  onClick("show-periods", () => explorer.look({ name: "period" }));

  onSubmit("identify-form", () =>
    errand.toggle(async (options) => {
      await explorer.idle();
      identifiedLink = explorer.world.link;
      const { html, begins, periodic } = await explorer.ask("identify", { gens: explorer.horizon }, options);
      showMarkup(byId("identity"), html);
      cycleStart = begins;
      byId("identity-actions").hidden = begins === null;
      byId("show-periods").hidden = !periodic;
      if (explorer.view.name === "period") explorer.step(0);
    }),
  );

  explorer.on("world", () => {
    if (!identifiedLink || explorer.world.link === identifiedLink) return;
    identifiedLink = "";
    errand.stop();
    showMarkup(byId("identity"), "");
    byId("identity-actions").hidden = true;
  });

  let shownView = "usual";
  const showView = () => {
    if (shownView === explorer.view.name) return;
    shownView = control("view").value = explorer.view.name;
    byId("study-summary").textContent =
      shownView === "usual" ? "" : all("option:checked", byId("view"))[0].textContent;
  };
  explorer.on("frame", showView);
  explorer.on("refused", () => {
    shownView = "";
    showView();
  });
}
