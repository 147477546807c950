// The Compare tab's experiment: its form, its figure, the runs of a point, and its files in the share panel.

import { effect } from "@preact/signals";
import { render } from "preact";
import { Controls } from "../forms/controls.jsx";
import { Miniatures } from "../panels/miniatures.js";
import { all, byId, onClick } from "../shell/dom.js";
import { report } from "../shell/notices.js";
import { download } from "../shell/transfer.js";
import { Curves } from "./curves.js";
import { ExperimentRun } from "./experiment-run.js";
import { PointRuns } from "./point-runs.jsx";

/**
 * @param {object} props
 * @param {ExperimentForm} props.form
 * @param {ExperimentRun} props.run
 * @param {(key?: string, text?: string) => Promise<void>} props.change it also asks for the experiment to be run
 */
function Form({ form: { controls, is_asked, problem, remark }, run, change }) {
  const [running, { share }] = [run.running.value, run.soFar.value];

  /** The second click of a double click would undo the first. @param {MouseEvent} event */
  function press({ detail }) {
    if (detail > 1) return;
    if (running) run.stop();
    else if (is_asked && !problem) run.start();
    else change();
  }

  const state = running ? "Counting" : share === 1 ? "Done." : is_asked && !problem ? "Stopped." : "";
  return (
    <>
      <p class="warning" role="status">
        {problem}
      </p>
      <div class="row wrap" hidden={!controls.length}>
        <button type="button" class="primary" onClick={press}>
          {running ? "Stop" : is_asked && !problem ? "Run again" : "Run the experiment"}
        </button>
        <span class="hint" role="status" data-testid="experiment state">
          {state}
        </span>
        {running && <progress aria-label="Progress of the experiment" value={share} />}
      </div>
      <Controls controls={controls} apply={change} />
      <p class="hint">{remark}</p>
    </>
  );
}

/**
 * @param {import("../engine/client.js").Engine} engine
 * @param {(ask: (link: string) => Promise<string>) => Promise<void>} changeKeys adopts the keys that `ask` returns
 * @param {import("@preact/signals").ReadonlySignal<ComparedSpaces | undefined>} comparison the last that was opened
 * @param {import("@preact/signals").ReadonlySignal<boolean>} isShown
 */
export function setUpExperiment(engine, changeKeys, comparison, isShown) {
  const [run, miniatures] = [new ExperimentRun(engine), new Miniatures(engine)];
  const curves = new Curves(engine, run, byId("experiment-figure"));
  const change = (key = "", text = "") =>
    changeKeys((link) => engine.call("change_experiment", { link, key, text }));
  comparison.subscribe((opened) => run.follow(opened?.experiment));

  function Settings() {
    const form = comparison.value?.experiment;
    return isShown.value && form ? <Form form={form} run={run} change={change} /> : null;
  }

  function Runs() {
    const [link, chosen] = [run.link.value, curves.chosen.value];
    if (!chosen || !comparison.value) return null;
    return (
      <PointRuns
        key={`${chosen.curve} ${chosen.point} ${link}`}
        {...{ engine, miniatures, link, chosen }}
        counted={run.soFar.value.runs[chosen.curve] ?? 0}
        keys={comparison.value.keys_for_life}
      />
    );
  }

  render(<Settings />, byId("experiment-settings"));
  render(<Runs />, byId("experiment-runs"));

  const kinds = /** @type {const} */ (["csv", "svg", "toml"]);
  for (const kind of kinds)
    onClick(`save-experiment-${kind}`, () =>
      run.file(kind).then((text) => download(`experiment.${kind}`, text), report),
    );
  effect(() => {
    const [form, hasPoints] = [comparison.value?.experiment, run.soFar.value.points.length > 0];
    byId("experiment").hidden = !form;
    byId("experiment").classList.toggle("asked", Boolean(form?.is_asked));
    byId("experiment-advice").hidden = !hasPoints;
    byId("experiment-purpose").hidden = Boolean(form?.is_asked);
    for (const button of all("#share-experiment button"))
      button.disabled = button.id.endsWith("toml") ? !run.link.value : !hasPoints;
  });
}
