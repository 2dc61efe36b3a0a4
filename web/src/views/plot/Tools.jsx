import { undo, undos } from "../../state/changes.js";
import { setup } from "../../state/store.js";
import { classToAdd, labelToAdd, tool } from "./pointer.js";

const TOOLS = /** @type {const} */ ([
  ["move", "Move", "Drag a point"],
  ["add", "Add", "Click the plot to add a point"],
  ["erase", "Erase", "Click a point to erase it"],
]);

export function Tools() {
  const problem = setup.value.problem;
  if (!problem?.editable && !undos.value.length) return null;
  return (
    <div class="inline tools">
      {problem && tool.value === "add" && (
        <select
          aria-label="Class to add"
          value={labelToAdd()}
          onChange={(event) => (classToAdd.value = event.currentTarget.value)}
        >
          {problem.classes.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
          <option value={problem.new_class}>{problem.new_class} (new)</option>
        </select>
      )}
      <fieldset class="segments" aria-label="Edit points">
        {TOOLS.map(([name, words, hint]) => (
          <button
            key={name}
            type="button"
            class="small"
            title={hint}
            aria-pressed={tool.value === name}
            onClick={() => (tool.value = name)}
          >
            {words}
          </button>
        ))}
      </fieldset>
      <button type="button" class="small" disabled={!undos.value.length} onClick={undo}>
        Undo
      </button>
    </div>
  );
}
