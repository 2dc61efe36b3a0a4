"""Lends a started Python to each new page, since starting one would be most of a test's time.

The page is loaded afresh in a tab of its own. Its worker is the site's real one, but belongs to a
tab that stays open, and so has often served an earlier page.
"""

# The keeper's tab has the site's origin and policy, which its workers inherit, but runs no app.
_KEEP = "if (!opener) { window.pythons = new Map(); delete window.WebAssembly; }"
_BORROW = """if (opener?.pythons) {
  const { pythons } = opener;
  /** @type {{worker: Worker, manifest: object, usual: object} | undefined} */
  let loan;

  // With a Python to borrow, the page is sent one small archive in place of the interpreter's.
  const { parse } = JSON;
  JSON.parse = (...given) => {
    const manifest = parse(...given);
    if (!manifest?.wasm) return manifest;
    JSON.parse = parse;
    const [worker] = [...pythons].find(([, borrower]) => !borrower.defaultView) ?? [];
    if (!worker) return manifest;
    pythons.set(worker, document);
    loan = { worker, manifest, usual: { ...manifest } };
    const [small] = Object.values(manifest.onDemand).flat().sort((a, b) => a.size - b.size);
    return Object.assign(manifest, { wasm: small, standardLibrary: small, wheels: [] });
  };

  // In place of starting again, it forgets its language and the file that it last tried.
  const inPlaceOf = {
    boot: ["speak", { code: "en", templates: {}, forms: [] }],
    openBridge: ["try_file", { settings: {} }],
  };
  window.Worker = class extends EventTarget {
    constructor(...given) {
      super();
      this.isBorrowed = !!loan;
      this.worker = loan?.worker ?? new opener.Worker(...given);
      this.worker.onmessage = ({ data }) =>
        this.dispatchEvent(new MessageEvent("message", { data: structuredClone(data) }));
      if (loan) Object.assign(loan.manifest, loan.usual);
      loan = undefined;
    }
    postMessage(message, transfer) {
      const [step] = message.path;
      if (step === "openBridge") pythons.set(this.worker, document);
      if (!this.isBorrowed || !inPlaceOf[step]) return this.worker.postMessage(message, transfer);
      const [method, given] = inPlaceOf[step];
      const values = [method, JSON.stringify(given), new Uint8Array()];
      const argumentList = values.map((value) => ({ type: "RAW", value }));
      this.worker.postMessage({ ...message, path: ["call"], argumentList });
    }
    terminate() {
      pythons.delete(this.worker);
      this.worker.terminate();
    }
  };
}"""


class WarmProfile:
    def __init__(self, context, problems):
        self.context, self.problems = context, problems
        self._keeper = context.new_page()
        self._keeper.add_init_script(_KEEP)
        self._keeper.goto("./")
        context.add_init_script(_BORROW)

    def new_page(self):
        with self._keeper.expect_popup() as opened:
            self._keeper.evaluate("void open()")
        return opened.value

    def tidy(self):
        for page in self.context.pages:
            if page != self._keeper:
                page.close()
        self.context.clear_permissions()
        self._keeper.evaluate("localStorage.clear()")
