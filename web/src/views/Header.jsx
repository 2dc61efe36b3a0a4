import { useSignal } from "@preact/signals";
import { rememberLanguage } from "../runtime/languages.js";
import { say } from "../say.js";
import { examples } from "../state/catalogue.js";
import { openExample } from "../state/changes.js";
import { helpUrl, otherLanguages } from "../state/language.js";
import { speak } from "../state/memory.js";
import { applyUpdate } from "../state/offline.js";
import * as store from "../state/store.js";
import { EarlierTables } from "./EarlierTables.jsx";
import { Lessons } from "./lesson/Lessons.jsx";
import { ShareDialog } from "./ShareDialog.jsx";
import { Status } from "./Status.jsx";

export function Header() {
  const sharing = useSignal(false);
  const full = !store.embedded.value;
  return (
    <header>
      <h1>
        <svg viewBox="0 0 32 32" aria-hidden="true">
          <path d="M0 0h32v6L0 26z" fill="#0072b2" />
          <path d="M32 32H0v-3L32 9z" fill="#e69f00" />
          <path d="M5 9a4 4 0 0 0 8 0a4 4 0 0 0-8 0M20 21h7v7h-7z" fill="#fff" />
        </svg>
        linclass
      </h1>
      {full && <p class="tagline">{say("Watch a linear classifier learn")}</p>}
      {full && <ExampleSelect />}
      {full && <Lessons />}
      {full && <EarlierTables />}
      <Status />
      {applyUpdate.value && (
        <button type="button" title={say("A newer version is ready")} onClick={applyUpdate.value}>
          {say("Update")}
        </button>
      )}
      {full && <LanguageSwitch />}
      {full && (
        <a class="button" href={helpUrl.value} target="_blank" rel="noopener">
          {say("Help")}
        </a>
      )}
      {full ? (
        <button type="button" onClick={() => (sharing.value = true)}>
          {say("Share")}
        </button>
      ) : (
        <button type="button" onClick={() => (store.embedded.value = false)}>
          {say("Show everything")}
        </button>
      )}
      {sharing.value && <ShareDialog onClose={() => (sharing.value = false)} />}
    </header>
  );
}

export function LanguageSwitch() {
  return otherLanguages().map(({ code, name }, place) => (
    <button
      // By its place, so that the button stays, and keeps the focus, as its name changes.
      key={place}
      type="button"
      lang={code}
      onClick={() => {
        rememberLanguage(code);
        speak(code);
      }}
    >
      {name}
    </button>
  ));
}

function ExampleSelect() {
  const source = store.source.value;
  const groups = [...new Set(examples.map((example) => example.group))];
  return (
    <div class="inline example">
      <label for="example">{say("Example")}</label>
      <select
        id="example"
        value={source.kind === "example" ? source.id : ""}
        onChange={({ currentTarget: { value } }) => value && openExample(value)}
      >
        {source.kind !== "example" && <option value="">{say("Your table")}</option>}
        {groups.map((group) => (
          <optgroup key={group} label={group}>
            {examples
              .filter((example) => example.group === group)
              .map(({ id, title }) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
          </optgroup>
        ))}
      </select>
    </div>
  );
}
