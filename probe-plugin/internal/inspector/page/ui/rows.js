// A list of any length, of which only the rows in sight are made.

export const ROW = 24; // pixels, as in the style sheet
const SPARE = 10; // rows beyond each edge

/** The rows that a list should have made. @param {HTMLElement} list */
export const inSight = ({ scrollTop, clientHeight }) => ({
  offset: Math.max(0, Math.floor(scrollTop / ROW) - SPARE),
  limit: Math.ceil(clientHeight / ROW) + 2 * SPARE,
});

/** @param {HTMLElement} list @param {number} index */
export function scrollTo(list, index) {
  list.scrollTop = Math.min(Math.max(list.scrollTop, (index + 1) * ROW - list.clientHeight), index * ROW);
}

/**
 * The row to which a key moves from another, or undefined if it is not a key that moves.
 * @param {HTMLElement} list
 * @param {string} key
 * @param {number} from
 * @param {number} total
 */
export function rowAfterKey(list, key, from, total) {
  const page = Math.floor(list.clientHeight / ROW);
  const by = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity }[key];
  return by === undefined ? undefined : Math.max(0, Math.min(from + by, total - 1));
}
