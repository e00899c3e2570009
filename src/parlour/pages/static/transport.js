/** A page's only ways to the parlour. The pocket site puts a module of its own in this one's place. */

/** @type {(url: string, options?: RequestInit) => Promise<Response>} */
export const request = (url, options) => fetch(url, options);

/** @type {(url: string) => WebSocket | undefined} */
export const dial = (url) => new WebSocket(location.origin.replace("http", "ws") + url);

/** This page's address, as a link would give it. */
export const address = () => location.pathname + location.search;

/** Changes the address, and stays on the page. @param {string} url */
export const readdress = (url) => history.replaceState(null, "", url);

/** @param {string} url */
export const visit = (url) => location.assign(url);

export const reload = () => location.reload();
