/** Whether a request to sign in again hides the page, whose keys must not act meanwhile. */
export const isCovered = () => document.querySelector("dialog[open]") !== null;
