// The share panel.

import { pageAddress } from "../shell/address.js";
import { all, byId, control, dialog, onChange, onClick } from "../shell/dom.js";
import { Errand } from "../shell/errand.js";
import { report } from "../shell/notices.js";
import { copy, download } from "../shell/transfer.js";
import { gif, png } from "./pictures.js";

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {import("../explorer/explorer.js").Explorer} explorer
 * @param {import("../explorer/playback.js").Playback} playback
 */
export function setUpShare(engine, explorer, playback) {
  let wasPlaying = false;
  /** @type {Promise<unknown>} */
  let filled = Promise.resolve();

  async function fill() {
    const args = {
      page: pageAddress(),
      at_generation: control("share-at").checked,
      view: explorer.view.name,
    };
    const { link, embed } = await explorer.ask("share", args);
    const fits = explorer.world.link === explorer.world.address;
    byId("share-links").hidden = !fits;
    byId("share-too-large").hidden = fits;
    control("share-link").value = fits ? link : "";
    control("share-embed").value = fits ? embed : "";
  }
  const refill = () => {
    control("share-link").value = control("share-embed").value = "";
    filled = fill().catch(report);
  };

  onClick("share", () => {
    wasPlaying = playback.playing;
    playback.pause();
    dialog("share-dialog").showModal();
    refill();
  });
  onChange("share-at", refill);
  onClick("copy-link", () => filled.then(() => copy(control("share-link").value, "Link")));
  onClick("copy-embed", () => filled.then(() => copy(control("share-embed").value, "Embed code")));
  onClick("copy-rle", () =>
    explorer.ask("export", { kind: "rle", view: explorer.view }).then((text) => copy(text, "RLE"), report),
  );

  /**
   * @param {HTMLElement} button
   * @param {string} extension
   * @param {(options: import("./pictures.js").Options) => Promise<BlobPart>} make
   */
  function saves(button, extension, make) {
    const errand = new Errand(button, "Cancel", byId("share-progress"));
    button.addEventListener("click", () =>
      errand.toggle(async (options) => {
        await explorer.idle();
        download(`meshlife-${explorer.frame.generation}.${extension}`, await make(options));
      }),
    );
    byId("share-dialog").addEventListener("close", () => errand.stop());
  }

  const width = () => control("picture-width").valueAsNumber;
  saves(byId("save-png"), "png", (options) => png(explorer, width(), options));
  saves(byId("save-gif"), "gif", async (options) => {
    const frames = control("animation-frames");
    if (!frames.reportValidity()) throw new DOMException("The browser has said why.", "AbortError");
    return gif(
      engine,
      explorer,
      { width: width(), frames: frames.valueAsNumber, speed: playback.speed },
      options,
    );
  });
  for (const button of all("[data-save]")) {
    const kind = button.dataset.save ?? "";
    saves(button, kind, (options) => explorer.ask("export", { kind, view: explorer.view }, options));
  }
  byId("share-dialog").addEventListener("close", () => wasPlaying && playback.play());
}
