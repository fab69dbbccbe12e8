// The fields of what is selected in the running world.
/** @import { Binding, Fields, Value } from "../types" */
/** @import { Form } from "../fields/form.js" */
import { app, attempt, change, latest, poll, probe } from "../app.js";
import { byInterest, section, showFields } from "../fields/pane.js";
import { startSweep } from "../panels/sweep.js";
import { inWords } from "../probe.js";
import { empty, iconButton } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { isNumeric, partAt } from "../values.js";
import { compareRoutes } from "./routes.js";
import { plot } from "./timeline.js";

const MAX_LISTED = 1000; // entities that a reference can be chosen from

/** The selection's components, or the resource, by name. @type {Fields | null} */
let values = null;
/** The entity that was selected last, whose route shows what changing a resource does. @type {string | undefined} */
let traced;

const entity = () => (app.selection?.resource ? undefined : app.selection?.id);

const amend = latest(
  attempt(async (/** @type {string[]} */ steps, /** @type {Value} */ value) => {
    if (Number.isNaN(value)) throw new Error("That is not a number.");
    const path = [entity(), ...steps].filter((step) => step !== undefined).join(".");
    const { before, after, failure } = await change("amend", { path, value, trace: traced });
    if (traced) compareRoutes(traced, before, after);
    if (failure) toast(inWords(failure), "bad");
    await refresh();
  }),
);

/** @type {Binding} */
const binding = {
  read: (path) => partAt(values, path),
  write: amend,
  preview: amend,
  mark: () => "",
  async entities() {
    const { entities } = await probe.do("query", { search: "", offset: 0, limit: MAX_LISTED });
    return entities.map(({ id }) => id);
  },
  actions(path, schema) {
    const about = { entity: entity(), field: path.join(".") };
    const sweep = attempt(() => startSweep({ ...about, schema, traced }));
    const history = attempt(() => plot(about));
    const sweepable = schema["x-tunable"] && isNumeric(schema);
    return [
      iconButton("plot", `Plot the history of ${about.field}`, history),
      ...(sweepable ? [iconButton("strip", `Sweep ${about.field}`, sweep)] : []),
    ];
  },
};

async function refresh() {
  const { selection } = app;
  if (app.scene.editing) return;
  const value = selection && (await probe.call("get", { path: selection.id }));
  if (app.scene.editing || selection !== app.selection) return;
  values = /** @type {Fields | null} */ (value && selection?.resource ? { [selection.id]: value } : value);
  traced = entity() ?? traced;
  const names = Object.keys(values ?? {}).sort(byInterest);
  const types = selection?.resource ? app.schema.resources : app.schema.components;
  const hint = selection
    ? "It does not exist at this tick."
    : "Click an entity in the frame, or choose one from the list.";
  const build = (/** @type {Form} */ form) =>
    values ? names.map((name) => section(form, name, types[name])) : empty(hint);
  showFields([selection, names], selection?.id ?? "Fields", binding, build);
}

export const startLiveFields = () => poll(200, refresh, "select", "change", "mode");
