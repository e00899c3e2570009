/** Runs Parlour's Python, away from the page so that nothing it does can freeze that. */

import { transact } from "./database.js";

const settings = new URL(import.meta.url).searchParams;

// Pyodide does its own fetching, and says nothing of how far it has got.
const plainFetch = fetch;
self.fetch = async (url, options) => {
  const response = await plainFetch(url, { ...options, priority: "low" });
  const counter = new WritableStream({ write: (chunk) => postMessage({ loaded: chunk.length }) });
  response.clone().body?.pipeTo(counter).catch(() => {});
  return response;
};

async function start() {
  const bundle = fetch("parlour.zip").then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(`../../${settings.get("pyodide")}/pyodide.mjs`);
  const pyodide = await loadPyodide({ stdLibURL: new URL("stdlib.zip", import.meta.url).href });
  pyodide.unpackArchive(await bundle, "zip");
  const tabs = new BroadcastChannel("parlour");
  const broadcast = (/** @type {string[]} */ ...notice) => tabs.postMessage(notice);
  const pocket = pyodide.pyimport("parlour.pocket").start(transact, broadcast, settings.get("url"));
  tabs.onmessage = ({ data }) => pocket.rooms.on_notice(...data);

  onmessage = async ({ data: { method, address, language, body, wantsPage }, ports: [port] }) => {
    const content = pyodide.toPy(body);
    // It is cancelled only when nobody is listening.
    const reply = await pocket.answer(method, address, language, content, wantsPage).catch(() => {});
    content.destroy();
    if (reply) port.postMessage(JSON.parse(reply));
  };
}

start().then(
  () => postMessage({ ready: true }),
  (error) => reportError(error),
);
