/** Runs Parlour's Python, away from the page so that nothing it does can freeze that. */

import { transact } from "./database.js";

// Pyodide does its own fetching, and says nothing of how far it has got.
const plainFetch = fetch;
self.fetch = async (url, options) => {
  const response = await plainFetch(url, { ...options, priority: "low" });
  const counter = new WritableStream({ write: (chunk) => postMessage({ loaded: chunk.length }) });
  response.clone().body?.pipeTo(counter).catch(() => {});
  return response;
};

/** @param {{runtime: string, url: string}} site */
async function start({ runtime, url }) {
  const bundle = fetch("parlour.zip").then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`../../${runtime}/pyodide.mjs`);
  const pyodide = await loadPyodide({ stdLibURL: new URL("stdlib.zip", import.meta.url).href });
  pyodide.unpackArchive(await bundle, "zip");
  const tabs = new BroadcastChannel("parlour");
  const broadcast = (/** @type {string[]} */ ...notice) => tabs.postMessage(notice);
  const pocket = pyodide.pyimport("parlour.pocket").start(transact, broadcast, url);
  tabs.onmessage = ({ data }) => pocket.rooms.on_notice(...data);

  onmessage = async ({ data: { method, address, language, body, wantsPage }, ports: [port] }) => {
    const content = pyodide.toPy(body);
    // It is cancelled only when nobody is listening.
    const reply = await pocket.answer(method, address, language, content, wantsPage).catch(() => {});
    content.destroy();
    if (reply) port.postMessage(JSON.parse(reply));
  };
}

onmessage = ({ data }) => start(data).then(() => postMessage({ ready: true }), (error) => reportError(error));
