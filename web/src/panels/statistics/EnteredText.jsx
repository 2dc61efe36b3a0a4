/** @import {Patch, SettingName} from "../../types.js" */
import { controls } from "../../state/catalogue.js";
import { changeForThisTable } from "../../state/changes.js";
import { settings } from "../../state/store.js";
import { TextField } from "../../views/fields.jsx";

/**
 * A setting that means nothing half typed, so it changes on Enter or on leaving the box.
 * @param {{name: SettingName, placeholder: string, also?: (text: string) => Patch}} props
 */
export function EnteredText({ name, placeholder, also }) {
  return (
    <div class="entered">
      {" "}
      <TextField
        label={controls[name].label}
        hint={controls[name].help}
        value={String(settings.value[name] ?? "")}
        placeholder={placeholder}
        onType={(text, finished) =>
          finished && changeForThisTable({ [name]: text.trim() || null, ...also?.(text) })
        }
      />
    </div>
  );
}
