/**
 * Results that no longer match the table or settings fade, and leave the accessibility tree.
 * @param {{current: boolean, class?: string, children: import("preact").ComponentChildren}} props
 */
export function Results({ current, class: extra = "", children }) {
  return (
    <div
      class={`results ${extra}${current ? "" : " stale"}`}
      aria-hidden={!current}
      inert={!current}
    >
      {children}
    </div>
  );
}
