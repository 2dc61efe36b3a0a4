/** @import {Failure} from "../types.js" */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { fatal, loading } from "../state/store.js";
import { asFailure } from "../state/wire.js";

/** A ref for an element, and that element's size as it changes. */
export function useSize() {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = /** @type {HTMLDivElement} */ (ref.current);
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return { ref, ...size };
}

/**
 * The answer to a question for Python, asked again whenever `keys` change. One question is in
 * flight at a time, and `current` says whether the answer belongs to the latest keys.
 * @param {(() => Promise<any>) | null} question null while it cannot be asked
 * @param {unknown[]} keys
 * @returns {{value: any, error: Failure | null, current: boolean}}
 */
export function useAnswer(question, keys) {
  const [answer, setAnswer] = useState({
    value: null,
    error: /** @type {Failure | null} */ (null),
    keys: /** @type {unknown[] | null} */ (null),
  });
  const asking = useRef(false);
  const current = answer.keys !== null && keys.every((key, index) => key === answer.keys?.[index]);
  const ready = !loading.value && !fatal.value;
  useEffect(() => {
    if (current || asking.current || !question || !ready) return;
    asking.current = true;
    question()
      .then(
        (value) => ({ value, error: null, keys }),
        (error) => ({ value: null, error: asFailure(error), keys: fatal.value ? null : keys }),
      )
      .then((next) => {
        asking.current = false;
        setAnswer(next);
      });
  });
  return { value: answer.value, error: current ? answer.error : null, current };
}
